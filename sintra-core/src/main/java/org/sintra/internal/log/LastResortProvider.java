package org.sintra.internal.log;

import java.net.URI;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.message.MessageFactory;
import org.apache.logging.log4j.simple.SimpleLogger;
import org.apache.logging.log4j.simple.SimpleLoggerContext;
import org.apache.logging.log4j.spi.ExtendedLogger;
import org.apache.logging.log4j.spi.LoggerContext;
import org.apache.logging.log4j.spi.LoggerContextFactory;
import org.apache.logging.log4j.spi.Provider;
import org.apache.logging.log4j.util.PropertiesUtil;
import org.jspecify.annotations.Nullable;

/**
 * Log4j's own simple logger, which here also shows SINTRA's warnings unless a level is set. Any other provider outranks it. Without it, Log4j would complain at every start, and hide the very
 * messages that tell of a faulty peer.
 */
public final class LastResortProvider extends Provider {
    private static final String PREFIX = "org.apache.logging.log4j.simplelog.";

    private final LoggerContextFactory factory = new Factory();

    public LastResortProvider() {
        super(Integer.MIN_VALUE, CURRENT_VERSION);
    }

    @Override
    public LoggerContextFactory getLoggerContextFactory() {
        return factory;
    }

    private static final class Factory implements LoggerContextFactory {
        private final PropertiesUtil settings = new PropertiesUtil("log4j2.simplelog.properties");
        private final LoggerContext context = new SimpleLoggerContext() {
            @Override
            public ExtendedLogger getLogger(String name, @Nullable MessageFactory messages) {
                ExtendedLogger logger = super.getLogger(name, messages);
                if (name.startsWith("org.sintra.")
                        && logger instanceof SimpleLogger simple
                        && !settings.hasProperty(PREFIX + "level")
                        && !settings.hasProperty(PREFIX + name + ".level")) {
                    simple.setLevel(Level.WARN);
                }
                return logger;
            }
        };

        @Override
        public LoggerContext getContext(String caller, ClassLoader loader, Object external, boolean isCurrent) {
            return context;
        }

        @Override
        public LoggerContext getContext(
                String caller, ClassLoader loader, Object external, boolean isCurrent, URI configuration, String name) {
            return context;
        }

        @Override
        public void removeContext(LoggerContext removed) {}

        @Override
        public boolean isClassLoaderDependent() {
            return false;
        }
    }
}
