//go:build amd64 && !go1.28

package wirejson

import (
	"testing"

	"github.com/bytedance/sonic"
)

func TestSonicIsNative(t *testing.T) {
	if sonic.APIKind != sonic.UseSonicJSON {
		t.Error("sonic has fallen back to encoding/json")
	}
}

// The fallback, like encoding/json, matches names in any case.
func TestFieldInAnotherCaseIsUnknown(t *testing.T) {
	if _, problem := new(Decoder).Decode([]byte(`{"type":"update","player":{"angle":0,"ANGLE":"x"}}`)); problem != nil {
		t.Error(problem)
	}
}
