package org.sintra.cli.status;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.sintra.Node;
import org.sintra.internal.group.Addresses;
import org.sintra.internal.text.Printable;
import org.sintra.metrics.NodeMetrics;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Serves a node's metrics to Prometheus, with a health check. */
public final class MetricsOption {
    private static final int CONNECTIONS = 64;

    @Option(
            names = "--metrics",
            paramLabel = "[HOST:]PORT",
            converter = Address.class,
            description =
                    "Serve /metrics and /health over HTTP, to anyone who can reach them (default host: 127.0.0.1).")
    private @Nullable HostAndPort address;

    static final class Address implements ITypeConverter<HostAndPort> {
        @Override
        public HostAndPort convert(String text) {
            try {
                return Addresses.bindable(text.matches("\\d+") ? "127.0.0.1:" + text : text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'" + text + "' " + e.getMessage());
            }
        }
    }

    /** If the option was given, this goes on until the process ends. */
    public void serve(Node node) throws IOException {
        if (address == null) {
            return;
        }
        // The JDK's server has no limits but these properties.
        Map.of(
                        "jdk.httpserver.maxConnections",
                        String.valueOf(CONNECTIONS),
                        "sun.net.httpserver.maxReqTime",
                        "5",
                        "sun.net.httpserver.maxRspTime",
                        "5")
                .forEach(System.getProperties()::putIfAbsent);
        HttpServer server;
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByName(address.getHost()), address.getPort()), 0);
        } catch (IOException e) {
            throw new IOException("cannot serve metrics on " + Printable.of(address + ": " + e.getMessage()), e);
        }
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new NodeMetrics(node).bindTo(registry);
        new JvmMemoryMetrics().bindTo(registry);
        server.createContext("/", exchange -> answer(exchange, registry));
        // A request that is half sent holds its thread, so each connection may have one.
        server.setExecutor(Executors.newCachedThreadPool(new DefaultThreadFactory("sintra-metrics", true)));
        server.start();
    }

    private static void answer(HttpExchange exchange, PrometheusMeterRegistry registry) throws IOException {
        boolean hasQuorum = registry.get("sintra.quorum").gauge().value() > 0;
        switch (String.valueOf(exchange.getRequestURI().getPath())) {
            case "/metrics" -> send(exchange, HttpURLConnection.HTTP_OK, registry.scrape());
            case "/health" ->
                send(
                        exchange,
                        hasQuorum ? HttpURLConnection.HTTP_OK : HttpURLConnection.HTTP_UNAVAILABLE,
                        hasQuorum ? "ok\n" : "no quorum\n");
            default -> send(exchange, HttpURLConnection.HTTP_NOT_FOUND, "there are /metrics and /health\n");
        }
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
            if (hasBody) {
                exchange.getResponseBody().write(body);
            }
        }
    }
}
