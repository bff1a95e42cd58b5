package org.sintra.cosign.internal.tree;

/** One connection. It is neither authenticated nor encrypted: all that counts is signed. No method calls the machine back before it returns. */
public interface Line {
    /** Hears nothing more once either end has hung up. */
    interface Listener {
        void onMessage(TreeMessage message);

        /** The other end has hung up, or could not be reached. */
        void onGone();
    }

    /** {@code whenSent} runs once the message has left, and not at all if it never does. */
    void send(TreeMessage message, Runnable whenSent);

    default void send(TreeMessage message) {
        send(message, () -> {});
    }

    /** Lets the other end send a statement of this size. Anything large ends the line otherwise. */
    void expect(int statementBytes);

    /** What has been sent and is short still goes out. */
    void hangUp();
}
