package org.sintra.testkit.fuzz;

import java.util.List;
import java.util.stream.IntStream;
import org.sintra.internal.wire.Bytes;
import org.sintra.testkit.codec.Codec;
import org.sintra.testkit.codec.Sample;
import org.sintra.testkit.codec.Values;

/** Any bytes for the codec that the mode picks: it refuses them as it declares, or they are a value's one encoding. */
record CodecTarget(List<Codec<?>> codecs) implements Target {
    @Override
    public List<byte[]> seeds() {
        return IntStream.range(0, codecs.size())
                .boxed()
                .flatMap(mode -> Values.draw(codecs.get(mode).samples(), 30).stream()
                        .map(Sample::encoding)
                        .distinct()
                        .map(encoding -> Target.input(mode, encoding)))
                .toList();
    }

    @Override
    public boolean run(int mode, Bytes body) {
        return codecs.get(mode % codecs.size()).read(body).isPresent();
    }
}
