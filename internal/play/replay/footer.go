package replay

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"tronio/internal/text"
)

// The footer follows the compressed stream and is found from the file's end, so a title can
// change without repacking, even in a recording that was never finished.
//
//	footer: title | its length (1 byte) | CRC-32 of every byte before it | footerMark
const (
	footerMark = "NORT"
	// titleCharacters is as many as the page lets a player type.
	titleCharacters = 80
)

// footer is the zero value for a file that has none.
type footer struct {
	title   string
	damaged bool // The checksum does not match the file.
}

func cleanTitle(title string) string { return text.Clean(title, titleCharacters, math.MaxUint8) }

// encode returns the footer of a file whose bytes so far have the given CRC-32.
func (f footer) encode(sum uint32) []byte {
	title := cleanTitle(f.title)
	encoded := append([]byte(title), byte(len(title)))
	sum = crc32.Update(sum, crc32.IEEETable, encoded)
	if f.damaged {
		sum = ^sum // A new title must not make a damaged file pass as whole.
	}
	encoded = binary.LittleEndian.AppendUint32(encoded, sum)
	return append(encoded, footerMark...)
}

// cutFooter returns a file without its footer, and what that says.
func cutFooter(file []byte) ([]byte, footer) {
	unmarked, found := bytes.CutSuffix(file, []byte(footerMark))
	sumAt := len(unmarked) - crc32.Size
	if !found || sumAt <= len(header) {
		return file, footer{}
	}
	lengthAt := sumAt - 1
	titleAt := lengthAt - int(file[lengthAt])
	if titleAt < len(header) {
		return file, footer{}
	}
	return file[:titleAt], footer{
		title:   cleanTitle(string(file[titleAt:lengthAt])),
		damaged: crc32.ChecksumIEEE(file[:sumAt]) != binary.LittleEndian.Uint32(file[sumAt:]),
	}
}

// Retitle returns a file with a title in place of any that it had, and with a checksum.
// Two copies of one recording are the same bytes once they have the same title.
// A file of another format, or of a later version, is returned as it is.
func Retitle(file []byte, title string) []byte {
	packed, ours := bytes.CutPrefix(file, []byte(magic))
	if !ours || len(packed) == 0 || packed[0] == 0 || packed[0] > version {
		return file
	}
	body, foot := cutFooter(file)
	foot.title = title
	return slices.Concat(body, foot.encode(crc32.ChecksumIEEE(body)))
}
