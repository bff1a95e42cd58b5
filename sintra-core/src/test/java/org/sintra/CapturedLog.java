package org.sintra;

import java.util.function.Consumer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;

/** Takes what one package logs at INFO and above, until it is closed. */
public final class CapturedLog implements AutoCloseable {
    private final String name;

    public CapturedLog(Class<?> inPackage, Consumer<String> lines) {
        name = inPackage.getPackageName();
        AbstractAppender appender = new AbstractAppender(name, null, null, true, null) {
            @Override
            public void append(LogEvent event) {
                lines.accept(event.getLevel() + " " + event.getMessage().getFormattedMessage());
            }
        };
        appender.start();
        LoggerConfig logger = new LoggerConfig(name, Level.INFO, false);
        logger.addAppender(appender, null, null);
        LoggerContext.getContext(false).getConfiguration().addLogger(name, logger);
        LoggerContext.getContext(false).updateLoggers();
    }

    @Override
    public void close() {
        LoggerContext.getContext(false).getConfiguration().removeLogger(name);
        LoggerContext.getContext(false).updateLoggers();
    }
}
