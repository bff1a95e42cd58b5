package org.sintra.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.sintra.internal.wire.Bytes;

/** Both greetings of a handshake, and the proofs and keys that the pair's key derives from them. */
final class Transcript {
    private final SecretKey pairKey;
    private final Greeting hello;
    private final Greeting reply;

    Transcript(SecretKey pairKey, Greeting hello, Greeting reply) {
        this.pairKey = pairKey;
        this.hello = hello;
        this.reply = reply;
    }

    /** Shows that the caller made this hello, but not when: it can be replayed. */
    static Bytes helloProof(SecretKey pairKey, Greeting hello) {
        return Bytes.wrap(derive(pairKey, "hello", hello));
    }

    Bytes replyProof() {
        return Bytes.wrap(derive(pairKey, "reply", hello, reply));
    }

    Bytes confirmation() {
        return Bytes.wrap(derive(pairKey, "confirm", hello, reply));
    }

    SessionKeys callersKeys() {
        return new SessionKeys(key("caller"), key("callee"));
    }

    SessionKeys calleesKeys() {
        return new SessionKeys(key("callee"), key("caller"));
    }

    boolean fingerprintsAgree() {
        return hello.fingerprint().equals(reply.fingerprint());
    }

    private SecretKey key(String sender) {
        return new SecretKeySpec(derive(pairKey, sender, hello, reply), Hmac.ALGORITHM);
    }

    private static byte[] derive(SecretKey pairKey, String purpose, Greeting... greetings) {
        Mac mac = Hmac.under(pairKey);
        mac.update(("sintra link " + purpose + '\0').getBytes(UTF_8));
        for (Greeting greeting : greetings) {
            mac.update(greeting.encode().unwrap());
        }
        return mac.doFinal();
    }
}
