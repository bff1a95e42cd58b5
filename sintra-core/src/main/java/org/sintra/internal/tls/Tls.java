package org.sintra.internal.tls;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.function.Predicate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.sintra.internal.wire.Bytes;

/** One end of connections: its own key, and which keys it takes from the other end. */
public final class Tls {
    private final SSLContext context;

    /** The other end has proved a key that is not pinned. */
    public static final class UnknownKeyException extends CertificateException {
        private static final long serialVersionUID = 1;
    }

    public Tls(Credentials own, Predicate<Bytes> isPinned) {
        try {
            context = SSLContext.getInstance("TLSv1.3");
            context.init(new KeyManager[] {own}, new TrustManager[] {new Pins(isPinned)}, null);
            // No caller resumes a session, so nothing should be kept for one.
            context.getServerSessionContext().setSessionCacheSize(1);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no TLS 1.3", e);
        }
    }

    public SSLContext context() {
        return context;
    }

    public SSLEngine newEngine(boolean isCaller) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(isCaller);
        engine.setEnabledProtocols(new String[] {"TLSv1.3"});
        engine.setNeedClientAuth(true);
        return engine;
    }

    private static final class Pins extends X509ExtendedTrustManager {
        private final Predicate<Bytes> isPinned;

        Pins(Predicate<Bytes> isPinned) {
            this.isPinned = isPinned;
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            check(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            check(chain);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        private void check(X509Certificate[] chain) throws CertificateException {
            if (Credentials.keyOf(chain).filter(isPinned).isEmpty()) {
                throw new UnknownKeyException();
            }
        }
    }
}
