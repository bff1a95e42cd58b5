/** The protocol, as a deterministic machine: a root, about √n subleaders, and their leaves. */
@NullMarked
package org.sintra.cosign.internal.tree;

import org.jspecify.annotations.NullMarked;
