package scores

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"tronio/internal/cluster"
)

const (
	// keyPrefix is followed by a mode's name.
	keyPrefix     = "score."
	recordVersion = 1
)

// record is what the store has for one mode. testdata has a sample of each version.
type record struct {
	Version int    `json:"version"`
	Lives   []life `json:"lives"`
}

// read returns a mode's stored lives. A record that it cannot read is an error, so that nothing overwrites it.
func (b *Board) read(ctx context.Context, mode string) (lives []life, revision uint64, err error) {
	data, revision, err := b.config.Store.Get(ctx, keyPrefix+mode)
	if errors.Is(err, cluster.ErrNotFound) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, err
	}

	var stored record
	err = json.Unmarshal(data, &stored)
	if stored.Version > recordVersion {
		return nil, 0, fmt.Errorf("the record has version %d, and this build reads up to version %d", stored.Version, recordVersion)
	}
	if err != nil || stored.Version < 1 {
		return nil, 0, errors.Join(errors.New("the record is damaged"), err)
	}
	return stored.Lives, revision, nil
}

func (b *Board) write(ctx context.Context, mode string, revision uint64, lives []life) error {
	data, err := json.Marshal(record{Version: recordVersion, Lives: lives})
	if err != nil {
		return err
	}
	_, err = b.config.Store.Swap(ctx, keyPrefix+mode, revision, data)
	return err
}
