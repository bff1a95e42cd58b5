package org.sintra.internal.epoch;

import java.io.IOException;
import java.util.Optional;
import org.sintra.crypto.internal.ExchangeKey;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.Epoch;
import org.sintra.internal.keys.Identity;
import org.sintra.internal.keys.Lineage;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.keys.Stake;
import org.sintra.internal.keys.Vault;
import org.sintra.internal.wire.MalformedException;

/** A party's keys as they are stored, and its moves from one epoch's to another's. */
final class Custody {
    private final Vault vault;
    private final KeeperHost host;
    private final PartySpec own;

    /** The latest epoch that it knows of, which it may not be in. */
    private PublicGroup latest;

    private SecretKeys secrets;
    private Agenda agenda;

    /** Of its stake in the latest epoch, while it lacks that or its rows. */
    private Optional<Salvage> salvage = Optional.empty();

    Custody(PublicGroup latest, SecretKeys secrets, PartySpec own, Vault vault, KeeperHost host) throws IOException {
        this.latest = latest;
        this.secrets = secrets;
        this.own = own;
        this.vault = vault;
        this.host = host;
        try {
            this.agenda = Agenda.decode(secrets.agenda());
        } catch (MalformedException e) {
            throw new IOException("secret.keys is damaged (" + e.getMessage() + ")", e);
        }
    }

    PublicGroup latest() {
        return latest;
    }

    SecretKeys secrets() {
        return secrets;
    }

    Agenda agenda() {
        return agenda;
    }

    Optional<Salvage> salvage() {
        return salvage;
    }

    boolean hasLeft() {
        return secrets.stake().isEmpty() && secrets.indexIn(lineage()) >= 0;
    }

    /** Whether it is a member or a newcomer in the latest epoch. */
    boolean isCurrent() {
        return secrets.epoch() == latest.epoch().number() && latest.keys().isComplete() && !hasLeft();
    }

    /** Those of its keys that the latest epoch lists, or else its present ones. */
    Identity identity() {
        return isCurrent() || hasLeft()
                ? secrets.identity()
                : agenda.seeds.values().stream()
                        .map(Sitting::nextIdentity)
                        .filter(next -> latest.epoch().keys().contains(next.key()))
                        .findFirst()
                        .orElse(secrets.identity());
    }

    /** A crash may have come between the secrets of a term and its group file. */
    void mendGroupFile() throws IOException {
        if (isCurrent() && secrets.stake().isPresent()) {
            vault.keep(latest.spec());
        }
    }

    /** Returns whether the keys are news. */
    boolean follow(PublicKeys keys) throws IOException {
        Optional<Stake> stored =
                Optional.ofNullable(agenda.stakes.get(keys.lineage().latest().commitments()));
        PublicKeys known = stored.map(stake -> new PublicKeys(keys.lineage(), stake.commitments()))
                .orElse(keys);
        boolean isNews = known.lineage().latest().number() > latest.epoch().number()
                || (known.isComplete() && !latest.keys().isComplete());
        if (isNews) {
            vault.keep(known);
            latest =
                    new PublicGroup(new PublicGroup(latest.spec(), known).spec().knowing(own), known);
            host.onFollowed(latest);
        }
        return isNews;
    }

    void saveAgenda() throws IOException {
        secrets = secrets.withAgenda(agenda.encode());
        vault.keep(secrets);
    }

    /** Moves into the latest epoch, or out of the group, if it has what that takes. Returns whether its stake has changed. */
    boolean catchUp() throws IOException {
        Identity identity = identity();
        Epoch epoch = latest.epoch();
        int seat = epoch.keys().indexOf(identity.key());
        if (hasLeft()
                || (secrets.epoch() == epoch.number()
                        && secrets.stake().stream().allMatch(Stake::hasRows))) {
            salvage = Optional.empty();
            return false;
        }
        if (seat < 0) {
            moveTo(secrets.stake().isPresent() ? secrets.epoch() : epoch.number(), identity, Optional.empty());
            return true;
        }
        if (latest.keys().isComplete()
                && salvage.filter(running -> running.sharing.equals(epoch.commitments()))
                        .isEmpty()) {
            salvage = Optional.of(new Salvage(
                    epoch.commitments(),
                    Optional.of(latest.keys().commitments()),
                    seat,
                    new ExchangeKey(host.newSeed().bytes("help"))));
        }
        Optional<Stake> found = Optional.ofNullable(agenda.stakes.get(epoch.commitments()))
                .or(() -> salvage.filter(running -> running.sharing.equals(epoch.commitments()))
                        .flatMap(Salvage::stake))
                .filter(stake -> secrets.epoch() < epoch.number() || stake.hasRows());
        if (found.isPresent() && secrets.epoch() < epoch.number()) {
            moveTo(epoch.number(), identity, found);
        } else if (found.isPresent()) {
            secrets = secrets.movedTo(epoch.number(), identity, found);
            saveAgenda();
        }
        return found.isPresent();
    }

    private void moveTo(long number, Identity identity, Optional<Stake> stake) throws IOException {
        boolean wasMember = secrets.stake().isPresent();
        boolean isNewTerm = stake.isEmpty()
                || latest.epoch().term() != lineage().at(secrets.epoch()).term();

        if (wasMember
                && stake.isPresent()
                && identity.key().equals(secrets.identity().key())) {
            host.warn(
                    "This party was down or slow when the group renewed its keys. It has new shares, but its own key is the old one; refresh again");
        }
        secrets = secrets.movedTo(number, identity, stake);
        agenda = agenda.forNextEpoch(host.nowMillis(), isNewTerm);
        saveAgenda();
        if (stake.isPresent() && isNewTerm) {
            vault.keep(latest.spec());
        }
        if (wasMember && stake.isEmpty()) {
            host.warn(
                    "This party is no member of the group any more, and has erased its shares. Keep it running until the newcomers are in and have fetched their snapshots, and then delete its secret.keys"
                            + (latest.epoch().names().contains(secrets.name())
                                    ? ". Another key has its name: if its operators did not approve that, it was broken into"
                                    : ""));
        }
        if (stake.isPresent() || wasMember) {
            host.moveTo(new Membership(latest, secrets));
        }
    }

    private Lineage lineage() {
        return latest.keys().lineage();
    }
}
