package org.sintra.internal.epoch;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.PartyKey;
import org.sintra.internal.keys.Proposal;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.machine.Quorums;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.internal.wire.Hash;
import org.sintra.internal.wire.MalformedException;

/** What is to happen: a change of membership, or else a refresh. */
record Motion(Optional<Proposal> change) {
    static final Motion REFRESH = new Motion(Optional.empty());

    static Motion read(Decoder in) throws MalformedException {
        return in.flag() ? new Motion(Optional.of(Proposal.read(in))) : REFRESH;
    }

    /** The motion that so many parties of the group's epoch have backed as it takes, if it can be carried out. */
    static Optional<Motion> of(Backing petition, PublicGroup group) {
        Epoch epoch = group.epoch();
        return Decoder.attempt(petition.body(), Motion::read)
                .filter(motion -> petition.holds(
                        epoch.hash(), motion.topic(), epoch.keys(), motion.backersNeeded(epoch.quorums())))
                .filter(motion -> motion.change
                        .flatMap(proposal -> proposal.problemIn(group))
                        .isEmpty());
    }

    Bytes encode() {
        Encoder out = new Encoder().flag(change.isPresent());
        return change.map(proposal -> proposal.write(out)).orElse(out).toBytes();
    }

    Hash hash() {
        return encode().hash();
    }

    Topic topic() {
        return change.isPresent() ? Topic.APPROVAL : Topic.ASK;
    }

    int backersNeeded(Quorums old) {
        return change.isPresent() ? old.allButFaulty() : old.oneHonest();
    }

    Quorums quorums(Epoch old) {
        return change.map(proposal -> proposal.lineup().quorums()).orElse(old.quorums());
    }

    /** The new parties, with the keys that they have now. */
    List<Epoch.Member> members(Epoch old) {
        return change.map(proposal -> proposal.lineup().names().stream()
                        .map(name -> Optional.ofNullable(proposal.newcomers().get(name))
                                .map(key -> new Epoch.Member(name, key))
                                .orElseGet(() -> old.members().get(old.names().indexOf(name))))
                        .toList())
                .orElse(old.members());
    }

    /** The keys that the new parties have now. */
    List<PartyKey> keys(Epoch old) {
        return members(old).stream().map(Epoch.Member::key).toList();
    }

    List<Contact> newcomers() {
        return change.stream()
                .flatMap(proposal -> proposal.lineup().seats().stream()
                        .filter(seat -> proposal.newcomers().containsKey(seat.name()))
                        .map(seat -> new Contact(
                                seat.name(), requireNonNull(proposal.newcomers().get(seat.name())), seat.address())))
                .toList();
    }
}
