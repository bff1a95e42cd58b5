package org.sintra.channel.internal.lane;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.machine.Ciphertext;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** Messages under the group's cipher. Their number is in the clear, so that they get their positions unopened. */
public record Sealed(Content.Form form, int count, Ciphertext ciphertext) implements Content {
    public static Sealed byMember(int count, Ciphertext ciphertext) {
        return new Sealed(Form.SEALED_BY_MEMBER, count, ciphertext);
    }

    public static Sealed byOutsider(Ciphertext ciphertext) {
        return new Sealed(Form.SEALED_BY_OUTSIDER, 1, ciphertext);
    }

    static Sealed read(Form form, Decoder in) throws MalformedException {
        Sealed sealed = new Sealed(
                form, in.number(form == Form.SEALED_BY_OUTSIDER ? 1 : Messages.MAX_BYTES), Ciphertext.read(in));
        // Each message takes a byte at least, so a sender uses up no more positions than it could in the clear.
        if (sealed.count == 0 || sealed.count > sealed.ciphertext.body().size()) {
            throw new MalformedException("a ciphertext cannot hold " + sealed.count + " messages");
        }
        return sealed;
    }

    public boolean isOutsiders() {
        return form == Form.SEALED_BY_OUTSIDER;
    }

    /** The messages in its plaintext, unless that breaks a limit or holds another number of them. */
    Optional<Messages> messagesIn(Bytes plaintext) {
        try {
            return Optional.of(Messages.decode(
                            isOutsiders() ? Messages.of(List.of(plaintext)).encoded() : plaintext))
                    .filter(messages -> messages.count() == count);
        } catch (MalformedException e) {
            return Optional.empty();
        }
    }

    @Override
    public int size() {
        return ciphertext.size();
    }

    @Override
    public Encoder write(Encoder out) {
        return ciphertext.write(out.choice(form).number(count));
    }

    @Override
    public Hash hashAfter(Encoder prefix) {
        return Hash.of(prefix.choice(form).number(count).hash(ciphertext.hash()).toBytes());
    }
}
