// Command linearizability checks a history of a key-value store with Porcupine.
//
//	go run -C tools/linearizability . < history.txt
//
// The store starts empty. Each line is one operation, in any order, as words between spaces:
//
//	CALL RETURN put    KEY VALUE    ok
//	CALL RETURN get    KEY          =VALUE | missing
//	CALL RETURN delete KEY          ok | missing
//	CALL RETURN cas    KEY OLD NEW  ok | missing | differs
//
// CALL and RETURN are integers on one clock, and operations that share an instant are concurrent.
// The result "unknown" says that the operation took effect at any time after its call, or never;
// its RETURN is ignored. One that is known not to have been applied is left out.
//
// The verdict is one line on standard output, "linearizable: N operations" with status 0 or
// `not linearizable: key "KEY"` with status 1. Bad input, or no verdict in time, gives status 2.
package main

import (
	"flag"
	"fmt"
	"os"
	"sort"
	"time"

	"github.com/anishathalye/porcupine"
)

func main() {
	timeout := flag.Duration("timeout", time.Minute, "how long to search, for each key")
	flag.Parse()
	history, err := read(os.Stdin)
	if err != nil {
		fail(err)
	}
	keys := make([]string, 0, len(history))
	for key := range history {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	count := 0
	// A history is linearizable if that of each key is.
	for _, key := range keys {
		switch porcupine.CheckOperationsTimeout(register, history[key], *timeout) {
		case porcupine.Illegal:
			fmt.Printf("not linearizable: key %q\n", key)
			os.Exit(1)
		case porcupine.Unknown:
			fail(fmt.Errorf("no verdict on key %q within %v", key, *timeout))
		}
		count += len(history[key])
	}
	fmt.Printf("linearizable: %d operations\n", count)
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, "linearizability:", err)
	os.Exit(2)
}
