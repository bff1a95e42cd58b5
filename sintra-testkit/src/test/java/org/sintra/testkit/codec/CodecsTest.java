package org.sintra.testkit.codec;

import net.jqwik.api.Group;
import net.jqwik.api.PropertyDefaults;
import org.sintra.internal.epoch.EpochCodecs;
import org.sintra.internal.keys.KeyCodecs;
import org.sintra.internal.link.LinkCodecs;
import org.sintra.internal.wire.Limits;

/** Holds every codec to the {@link CodecLaws}. The dearer a codec is to run, the fewer tries it gets. */
@SuppressWarnings("ClassCanBeStatic") // jqwik runs only inner classes as groups.
class CodecsTest {
    @Group
    @PropertyDefaults(tries = 300)
    class Primitives extends CodecLaws {
        Primitives() {
            super(WireCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 200)
    class MessagesOfFourParties extends CodecLaws {
        MessagesOfFourParties() {
            super(() -> MessageCodecs.all(4));
        }
    }

    @Group
    @PropertyDefaults(tries = 5)
    class MessagesOfTheLargestGroup extends CodecLaws {
        MessagesOfTheLargestGroup() {
            super(() -> MessageCodecs.all(Limits.MAX_PARTIES));
        }
    }

    @Group
    @PropertyDefaults(tries = 40)
    class Services extends CodecLaws {
        Services() {
            super(ServiceCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 20)
    class KeyValueStore extends CodecLaws {
        KeyValueStore() {
            super(KeyValueCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 20)
    class Links extends CodecLaws {
        Links() {
            super(LinkCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 5)
    class Keys extends CodecLaws {
        Keys() {
            super(KeyCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 6)
    class Epochs extends CodecLaws {
        Epochs() {
            super(EpochCodecs::messages);
        }
    }

    @Group
    @PropertyDefaults(tries = 2)
    class Sharings extends CodecLaws {
        Sharings() {
            super(EpochCodecs::sharings);
        }
    }

    @Group
    @PropertyDefaults(tries = 20)
    class CollectiveSigning extends CodecLaws {
        CollectiveSigning() {
            super(CosignCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 20)
    class Status extends CodecLaws {
        Status() {
            super(StatusCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 3)
    class Proofs extends CodecLaws {
        Proofs() {
            super(ProofCodecs::all);
        }
    }

    @Group
    @PropertyDefaults(tries = 2)
    class Cipher extends CodecLaws {
        Cipher() {
            super(CipherCodecs::all);
        }
    }
}
