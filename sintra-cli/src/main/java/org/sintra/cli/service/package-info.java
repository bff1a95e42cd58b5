/** The commands that run the key-value store, call it, and decide who may. */
@NullMarked
package org.sintra.cli.service;

import org.jspecify.annotations.NullMarked;
