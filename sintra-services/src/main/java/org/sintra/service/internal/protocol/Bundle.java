package org.sintra.service.internal.protocol;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import org.sintra.crypto.SigningKey;
import org.sintra.crypto.VerifyingKey;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.MalformedException;

/**
 * Requests of one session under one signature of their client.
 *
 * @param encode all of it, ending in the signature
 */
public record Bundle(Header header, List<Request> requests, Bytes encode) implements Entry {
    /** So high that no session reaches it, and so low that no sum overflows. */
    private static final long MAX_NUMBER = 1L << 62;

    /**
     * Where the requests belong.
     *
     * @param floor the client is done with the session's requests below this number
     * @param first the number of the first request
     * @param seen a position that the channel had reached before any of the requests was first sent
     */
    public record Header(Key client, SessionId session, long floor, long first, long seen) {
        public static Header read(Decoder in) throws MalformedException {
            Header header = new Header(Key.read(in), SessionId.read(in), in.number(), in.number(), in.number());
            if (header.floor > header.first || header.first > MAX_NUMBER) {
                throw new MalformedException("a bundle's numbers are out of order");
            }
            return header;
        }

        public Encoder write(Encoder out) {
            return session.write(client.write(out)).number(floor).number(first).number(seen);
        }
    }

    public static Bundle sign(Realm realm, SigningKey key, Header header, List<Request> requests) {
        Encoder out =
                new Encoder(256 + requests.stream().mapToInt(Request::size).sum()).choice(Tag.BUNDLE);

        Bytes signed = header.write(out).list(requests, Request::write).toBytes();
        Bytes signature = Bytes.wrap(key.sign(digest(realm, signed.unwrap(), signed.size())));
        return new Bundle(header, requests, out.fixed(signature).toBytes());
    }

    static Bundle read(Decoder in, Bytes whole) throws MalformedException {
        Header header = Header.read(in);
        List<Request> requests = in.list(1, ServiceLimits.BUNDLE_REQUESTS, Request::read);
        in.fixed(PartyKey.SIGNATURE_BYTES);
        return new Bundle(header, requests, whole);
    }

    /** The number after its last request. */
    public long end() {
        return header.first() + requests.size();
    }

    public boolean isSigned(Realm realm, VerifyingKey key) {
        int signedBytes = encode.size() - PartyKey.SIGNATURE_BYTES;
        return key.verify(
                digest(realm, encode.unwrap(), signedBytes),
                Arrays.copyOfRange(encode.unwrap(), signedBytes, encode.size()));
    }

    @Override
    public String toString() {
        return "Bundle[" + header + ", " + requests.size() + " requests]";
    }

    private static byte[] digest(Realm realm, byte[] bundle, int length) {
        return Hashing.sha256()
                .newHasher()
                .putBytes(realm.name().bytes().unwrap())
                .putBytes(bundle, 0, length)
                .hash()
                .asBytes();
    }
}
