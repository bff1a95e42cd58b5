package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/anishathalye/porcupine"
)

var operation = regexp.MustCompile(`^-?\d+ -?\d+ (` +
	`put \S+ \S+ (ok|unknown)|` +
	`get \S+ (=\S+|missing|unknown)|` +
	`delete \S+ (ok|missing|unknown)|` +
	`cas \S+ \S+ \S+ (ok|missing|differs|unknown))$`)

// read returns the operations on each key.
func read(in io.Reader) (map[string][]porcupine.Operation, error) {
	history := map[string][]porcupine.Operation{}
	lines := bufio.NewScanner(in)
	for number := 1; lines.Scan(); number++ {
		words := strings.Fields(lines.Text())
		if len(words) == 0 {
			continue
		}
		op, err := parse(words)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		// A read without a result constrains nothing, and would only widen the search.
		if words[2] != "get" || op.Output != unknown {
			history[words[3]] = append(history[words[3]], op)
		}
	}
	if lines.Err() == nil && len(history) == 0 {
		return nil, errors.New("the history is empty")
	}
	return history, lines.Err()
}

func parse(words []string) (porcupine.Operation, error) {
	if !operation.MatchString(strings.Join(words, " ")) {
		return porcupine.Operation{}, errors.New("this is no operation")
	}
	result := words[len(words)-1]
	call, badCall := strconv.ParseInt(words[0], 10, 64)
	end, badEnd := strconv.ParseInt(words[1], 10, 64)
	if err := errors.Join(badCall, badEnd); err != nil {
		return porcupine.Operation{}, err
	}
	if result == unknown {
		// To take effect after all else is the same as never to.
		end = math.MaxInt64
	}
	if end < call {
		return porcupine.Operation{}, errors.New("it returns before its call")
	}
	input := request{verb: words[2], values: words[4 : len(words)-1]}
	return porcupine.Operation{Input: input, Call: call, Output: result, Return: end}, nil
}
