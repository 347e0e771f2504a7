package v1

import (
	"os"
	"testing"
)

// The tests of package systems play on from version 1's saves.

func TestSettingsGetTheModeAndSwitchesThatTheirNumbersMeant(t *testing.T) {
	for old, want := range map[string]string{
		`{"playerSize":10}`:                     `{"mode":"classic","playerSize":10}`,
		`{"roundsToWin":3,"jumpTicks":18}`:      `{"dash":false,"itemSize":0,"jump":true,"jumpTicks":18,"mode":"party","roundsToWin":3,"throwRange":0}`,
		`{"startLength":200,"dashTicks":30}`:    `{"boost":true,"dashBurn":0,"dashTicks":30,"itemSize":0,"mode":"snake","startLength":200}`,
		`{"startLength":200,"itemSize":8.1234}`: `{"boost":false,"dashBurn":0,"itemSize":8.1234,"mode":"snake","startLength":200}`,
		`[]`:                                    ``,
	} {
		if got, err := UpgradeSettings([]byte(old)); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%s became %s, %v", old, got, err)
		}
	}
}

func TestOnlyAWholeSaveIsUpgraded(t *testing.T) {
	saved, err := os.ReadFile("../../systems/testdata/v1.save")
	if err != nil {
		t.Fatal(err)
	}
	body := saved[4 : len(saved)-8]
	for length := range len(body) + 2 {
		if _, ok := UpgradeSave(saved[4 : 4+length]); ok != (length == len(body)) {
			t.Errorf("with %d of %d bytes: %v", length, len(body), ok)
		}
	}
}
