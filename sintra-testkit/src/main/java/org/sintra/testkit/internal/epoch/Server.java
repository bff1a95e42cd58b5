package org.sintra.testkit.internal.epoch;

import static com.google.common.primitives.Bytes.indexOf;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.sintra.internal.epoch.Errand;
import org.sintra.internal.epoch.Inquiry;
import org.sintra.internal.epoch.News;
import org.sintra.internal.epoch.Notice;
import org.sintra.internal.epoch.Order;
import org.sintra.internal.epoch.Parcel;
import org.sintra.internal.epoch.Topic;
import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;
import org.sintra.internal.keys.PublicGroup;
import org.sintra.internal.keys.PublicKeys;
import org.sintra.internal.keys.Role;
import org.sintra.internal.keys.SecretKeys;
import org.sintra.internal.keys.Vault;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Hash;
import org.sintra.testkit.internal.disk.SimulatedDisk;
import org.sintra.testkit.internal.world.Timeline;
import org.sintra.testkit.internal.world.Violation;

/** One simulated server: what it has stored, which outlives its processes, and the process that runs now. */
final class Server implements Vault {
    final PartySpec own;
    final SimulatedDisk disk;
    final List<User> users;
    private final Site site;
    private final Optional<Cheater> cheater;
    private final boolean isFounder;
    private GroupSpec spec;
    private PublicKeys keys;
    private SecretKeys secrets;
    private Optional<byte[]> mailbox = Optional.empty();
    private @Nullable Life life;

    /** The process dies at the next write of a key file for which this has run down. */
    private int writesLeft = Integer.MAX_VALUE;

    Server(Site site, PublicGroup group, SecretKeys secrets, PartySpec own, Optional<Cheat> cheat) {
        this.site = site;
        this.spec = group.spec();
        this.keys = group.keys();
        this.secrets = secrets;
        this.own = own;
        this.isFounder = secrets.stake().isPresent();
        this.disk = new SimulatedDisk(new Random(site.random.nextLong()));
        this.cheater = cheat.map(way -> new Cheater(this, site, way));
        this.users = site.channels.stream()
                .map(channel -> new User(this, site, channel))
                .toList();
    }

    String name() {
        return own.name();
    }

    boolean isHonest() {
        return cheater.isEmpty();
    }

    boolean isFounder() {
        return isFounder;
    }

    boolean isUp() {
        return life != null;
    }

    Optional<Life> life() {
        return Optional.ofNullable(life);
    }

    SecretKeys secrets() {
        return secrets;
    }

    PublicGroup group() {
        return new PublicGroup(spec, keys);
    }

    boolean hasBeenMember() {
        return secrets.indexIn(keys.lineage()) >= 0;
    }

    boolean isIn(long epoch) {
        return secrets.epoch() == epoch && secrets.stake().isPresent();
    }

    /** The key that it has last been heard to want its parts sealed to. */
    Optional<byte[]> mailbox() {
        return mailbox;
    }

    void start() {
        if (life == null) {
            site.trace(() -> this + " starts");
            life = new Life(this, site);
            life.start();
        }
    }

    void kill() {
        if (life != null) {
            site.trace(() -> this + " is killed");
            life.end();
            life = null;
            disk.crash();
        }
    }

    void dieAtAKeyWrite() {
        writesLeft = site.random.nextInt(8);
    }

    void restartSoon() {
        kill();
        site.feats.add(Feat.RESTART);
        site.timeline.after(site.random.nextInt(300) * Timeline.MILLISECOND, this::start);
    }

    void obey(Order.Wish wish) {
        life().ifPresent(running ->
                running.onKeeper(Duration.ZERO, () -> running.party().obey(wish)));
    }

    Optional<Bytes> answer(Bytes request, Server caller) {
        Optional<News> honest = life().flatMap(running -> running.party().answer(request))
                .flatMap(reply -> Decoder.attempt(reply, News::read));
        honest.ifPresent(this::overhear);
        caller.cheater.ifPresent(way -> honest.ifPresent(way::onTold));
        return honest.flatMap(news -> cheater.map(way -> way.rewrite(
                                news,
                                (Inquiry) Decoder.attempt(request, Errand::read).orElseThrow(),
                                caller))
                        .orElse(honest))
                .map(News::encode);
    }

    @Override
    public void keep(PublicKeys later) throws IOException {
        site.onStored(this, later.lineage());
        write(() -> keys = later);
    }

    @Override
    public void keep(SecretKeys later) throws IOException {
        Violation.unless(
                later.epoch() >= secrets.epoch(), "erasure: %s has gone back to epoch %s", this, later.epoch());
        if (later.epoch() > secrets.epoch() && later.stake().isPresent()) {
            onMoving(later);
        }
        write(() -> secrets = later);
    }

    @Override
    public void keep(GroupSpec later) throws IOException {
        write(() -> spec = later);
    }

    @Override
    public String toString() {
        return name() + "@" + own.address().getPort();
    }

    private void onMoving(SecretKeys later) {
        site.trace(() -> this + " enters epoch " + later.epoch());
        secrets.stake().ifPresent(old -> {
            Violation.unless(
                    !old.of(Role.CIPHER)
                            .share()
                            .equals(later.stake().orElseThrow().of(Role.CIPHER).share()),
                    "refresh: %s has the same share in epoch %s",
                    this,
                    later.epoch());
            site.feats.add(Feat.SEVERAL_EPOCHS_MISSED, later.epoch() > secrets.epoch() + 1 ? 1 : 0);
            site.feats.add(
                    Feat.KEY_NOT_RENEWED,
                    later.identity().key().equals(secrets.identity().key()) ? 1 : 0);
        });
    }

    private void overhear(News news) {
        for (Notice notice : news.notices()) {
            mailbox =
                    notice.topic() == Topic.MAILBOX ? Optional.of(notice.body().unwrap()) : mailbox;
            site.trace(() -> this + " gives " + notice.topic());
            if (notice.topic() == Topic.PART) {
                site.onDealt(Decoder.attempt(notice.body(), Parcel::read).orElseThrow());
            } else if (notice.topic() == Topic.RECEIPT) {
                checkIsStored(notice);
            }
        }
        news.help()
                .forEach(parcel ->
                        site.feats.add(parcel.commitments().isPresent() ? Feat.PART_RECOVERED : Feat.STAKE_RECOVERED));
    }

    /** A part is stored with its commitments, so the agenda must hold their bytes. */
    private void checkIsStored(Notice receipt) {
        Map.Entry<Long, Hash> dealt = Decoder.attempt(receipt.body(), in -> Map.entry(in.number(), in.hash()))
                .orElseThrow();
        site.dealing(dealt.getValue())
                .ifPresent(commitments -> Violation.unless(
                        indexOf(secrets.agenda().unwrap(), commitments.unwrap()) >= 0,
                        "durability: %s has given a receipt for the part from party %s, and has not stored it",
                        this,
                        dealt.getKey()));
    }

    private void write(Runnable change) throws IOException {
        boolean dies = writesLeft-- == 0;
        if (!dies || site.random.nextBoolean()) {
            change.run();
        }
        if (dies) {
            writesLeft = Integer.MAX_VALUE;
            site.feats.add(Feat.CRASH_WHILE_STORING_KEYS);
            throw new Life.Death();
        }
    }
}
