package org.sintra.internal.keys;

import org.sintra.internal.group.GroupSpec;
import org.sintra.internal.group.PartySpec;

/**
 * What a party's or a newcomer's folder holds.
 *
 * @param spec as its file has it, which may be for an earlier term than the keys' latest
 * @param own where it is reached and listens
 */
public record PartyFolder(GroupSpec spec, PublicKeys keys, SecretKeys secrets, PartySpec own, FolderVault vault) {
    public PublicGroup group() {
        return new PublicGroup(spec, keys);
    }

    public boolean isNewcomers() {
        return secrets.indexIn(keys.lineage()) < 0;
    }

    /** Unless it is a newcomer's. */
    public Membership membership() {
        return new Membership(
                new PublicGroup(spec, new PublicKeys(keys.lineage().upTo(secrets.epoch()), keys.commitments())),
                secrets);
    }
}
