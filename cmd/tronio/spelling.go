package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// tidyEnvironment trims the TRONIO_ variables and drops the blank ones, which
// compose files and Windows line endings produce.
func tidyEnvironment() {
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if !strings.HasPrefix(name, "TRONIO_") {
			continue
		}
		value = strings.TrimSpace(value)
		// Neither call can fail for a name that exists.
		if value == "" {
			_ = os.Unsetenv(name)
		} else {
			_ = os.Setenv(name, value)
		}
	}
}

// tidyArguments turns the other usual ways to ask for help or the version into ours.
func tidyArguments(args []string) []string {
	if len(args) == 0 {
		return args
	}
	switch strings.ToLower(args[0]) {
	case "help", "-help", "-?", "/?":
		return append(slices.Clone(args[1:]), "--help")
	case "--version", "-version", "-v":
		return []string{"version"}
	}
	return args
}

// spellings has kong read each kind of value as people write it.
func spellings() []kong.Option {
	return []kong.Option{
		kong.KindMapper(reflect.Int, kong.MapperFunc(readNumber)),
		kong.KindMapper(reflect.Uint64, kong.MapperFunc(readNumber)),
		kong.TypeMapper(reflect.TypeFor[keyword](), kong.MapperFunc(readKeyword)),
		kong.TypeMapper(reflect.TypeFor[slog.Level](), kong.MapperFunc(readLogLevel)),
	}
}

// keyword is a flag's value that is one of a few words, in any case.
type keyword string

func popKeyword(c *kong.DecodeContext) (string, error) {
	token, err := c.Scan.PopValue("value")
	return strings.ToLower(strings.TrimSpace(token.String())), err
}

func readKeyword(c *kong.DecodeContext, into reflect.Value) error {
	word, err := popKeyword(c)
	into.SetString(word)
	return err
}

// leadingZeros would make Go read a number as octal.
var leadingZeros = regexp.MustCompile(`^([+-]?)0+(\d)`)

func readNumber(c *kong.DecodeContext, into reflect.Value) error {
	typed, err := popKeyword(c)
	if err != nil {
		return err
	}
	digits := leadingZeros.ReplaceAllString(typed, "$1$2")

	if into.CanUint() {
		n, err := strconv.ParseUint(digits, 0, 64)
		if err != nil {
			return fmt.Errorf("must be a whole number, 0 or more, in digits alone, not %q", typed)
		}
		into.SetUint(n)
		return nil
	}
	n, err := strconv.ParseInt(digits, 0, 0)
	if err != nil {
		return fmt.Errorf("must be a whole number, in digits alone, not %q", typed)
	}
	into.SetInt(n)
	return nil
}

func readLogLevel(c *kong.DecodeContext, into reflect.Value) error {
	word, err := popKeyword(c)
	if err != nil {
		return err
	}
	var level slog.Level
	if level.UnmarshalText([]byte(strings.Replace(word, "warning", "warn", 1))) != nil {
		return errors.New("must be debug, info, warn or error")
	}
	into.SetInt(int64(level))
	return nil
}

// isOff reports whether an address flag turns its listener off.
func isOff(address string) bool { return strings.EqualFold(strings.TrimSpace(address), "off") }

// wasTyped reports whether a flag is on the command line, as opposed to having its default.
func wasTyped(c *kong.Context, flag string) bool {
	return slices.ContainsFunc(c.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == flag })
}
