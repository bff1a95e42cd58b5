package org.sintra.testkit.internal.service;

/** What the clients of all the sites of one run ask, and the one execution that all their replicas must follow. */
public final class Chronicle {
    final Subject subject;
    final Execution execution;
    final History history = new History();
    final int sessionsPerClient;
    private int processes;

    public Chronicle(Subject subject, int sessionsPerClient) {
        this.subject = subject;
        this.execution = new Execution(subject.machines());
        this.sessionsPerClient = sessionsPerClient;
    }

    /** The checks that take a whole history. */
    public void check() {
        history.checkOrderOfCalls();
        execution.checkQueries(history.operations());
    }

    int newProcess() {
        return processes++;
    }
}
