package org.sintra.internal.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.jspecify.annotations.Nullable;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.wire.Bytes;

/** An Ed25519 key as the JDK's TLS wants it. The certificate only carries the key: nobody reads any other part. */
public final class Credentials extends X509ExtendedKeyManager {
    private static final int KEY_BYTES = 32;
    private static final String ALIAS = "sintra";
    private static final AlgorithmIdentifier ED25519 = new AlgorithmIdentifier(new ASN1ObjectIdentifier("1.3.101.112"));

    /** RFC 5280's value for a certificate that does not expire. */
    private static final Instant NEVER = Instant.parse("9999-12-31T23:59:59Z");

    private final PrivateKey privateKey;
    private final X509Certificate certificate;

    /** TLS and X.509 sign texts that are longer than the digests that the key signs elsewhere, so one key can serve all. */
    public Credentials(SigningKey key) {
        try {
            this.privateKey = KeyFactory.getInstance("Ed25519")
                    .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, key.encode()));
            this.certificate = selfSigned(key);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("this JDK cannot use Ed25519 keys for TLS", e);
        }
    }

    /** The key in a chain's first certificate, if that is of Ed25519. */
    public static Optional<Bytes> keyOf(Certificate[] chain) {
        return Arrays.stream(chain)
                .limit(1)
                .map(first ->
                        SubjectPublicKeyInfo.getInstance(first.getPublicKey().getEncoded()))
                .filter(info -> info.getAlgorithm().equals(ED25519))
                .map(info -> info.getPublicKeyData().getBytes())
                .filter(bytes -> bytes.length == KEY_BYTES)
                .map(Bytes::wrap)
                .findFirst();
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        return ALIAS;
    }

    @Override
    public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
        return keyType.equals(privateKey.getAlgorithm()) ? ALIAS : null;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
        return new X509Certificate[] {certificate};
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
        return privateKey;
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return ALIAS;
    }

    @Override
    public String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return ALIAS;
    }

    private static X509Certificate selfSigned(SigningKey key) throws IOException, GeneralSecurityException {
        X500Name name = new X500Name("CN=SINTRA");
        V3TBSCertificateGenerator fields = new V3TBSCertificateGenerator();
        fields.setSerialNumber(new ASN1Integer(1));
        fields.setSignature(ED25519);
        fields.setIssuer(name);
        fields.setSubject(name);
        fields.setStartDate(new Time(Date.from(Instant.EPOCH), Locale.ROOT));
        fields.setEndDate(new Time(Date.from(NEVER), Locale.ROOT));
        fields.setSubjectPublicKeyInfo(
                new SubjectPublicKeyInfo(ED25519, key.verifyingKey().encode()));
        TBSCertificate signed = fields.generateTBSCertificate();
        ASN1Encodable[] parts = {signed, ED25519, new DERBitString(key.sign(signed.getEncoded(ASN1Encoding.DER)))};
        return (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(new DERSequence(parts).getEncoded(ASN1Encoding.DER)));
    }
}
