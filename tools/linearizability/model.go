package main

import "github.com/anishathalye/porcupine"

const (
	// absent is the state of a key without a value. No word is empty.
	absent  = ""
	unknown = "unknown"
)

type request struct {
	verb   string
	values []string
}

// register is what one key of the store does.
var register = porcupine.Model{
	Init: func() any { return absent },
	Step: func(state, input, output any) (bool, any) {
		result, next := apply(state.(string), input.(request))
		return output == unknown || output == result, next
	},
}

func apply(value string, r request) (result, next string) {
	switch {
	case r.verb == "put":
		return "ok", r.values[0]
	case value == absent:
		return "missing", absent
	case r.verb == "get":
		return "=" + value, value
	case r.verb == "delete":
		return "ok", absent
	case value == r.values[0]:
		return "ok", r.values[1]
	default:
		return "differs", value
	}
}
