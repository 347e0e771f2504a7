package compare

import (
	"archive/zip"
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tronio/internal/measure/report"
)

// mainPackage is where a tree has the program.
const mainPackage = "./cmd/tronio"

// Build is a program that has the command `profile`.
type Build struct {
	// Name is as it was typed.
	Name   string `json:"name"`
	Commit string `json:"commit,omitempty"`

	path string
	// takesTurns is set if the build has the flags --take-turns and --no-allocations. The first release has neither.
	takesTurns bool
}

func (b *Build) String() string {
	if b.Commit == "" || b.Commit == b.Name {
		return b.Name
	}
	return fmt.Sprintf("%s (commit %s)", b.Name, b.Commit)
}

// Find returns the build that a name stands for: a binary, a folder with the source as it is now, or a git
// revision. What it has to compile goes into scratch, so a checkout is only ever read.
func Find(ctx context.Context, name, scratch string, progress io.Writer) (*Build, error) {
	b := &Build{Name: strings.TrimSpace(name)}
	dir, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return nil, err
	}
	tree, err := b.locate(ctx, dir)
	if err != nil {
		return nil, err
	}
	if tree != "" {
		say(progress, "building %s", b)
		b.path = filepath.Join(dir, "tronio.exe") // Windows needs the ending, and the others do not mind it.
		if _, err := output(ctx, tree, "go", "build", "-buildvcs=false", "-o", b.path, mainPackage); err != nil {
			return nil, fmt.Errorf("building %s: %w", b.Name, err)
		}
	}

	help, err := output(ctx, "", b.path, "profile", "--help")
	if err != nil || !bytes.Contains(help, []byte("--riders")) {
		return nil, errors.Join(fmt.Errorf("%s does not run, or has no command `profile`", b.Name), err)
	}
	b.takesTurns = bytes.Contains(help, []byte("--take-turns"))
	return b, nil
}

// locate sets the path of a binary, or else returns the tree to compile.
func (b *Build) locate(ctx context.Context, dir string) (tree string, err error) {
	commit, _ := git(ctx, ".", "rev-parse", "--verify", "--quiet", "--end-of-options", b.Name+"^{commit}")
	info, err := os.Stat(b.Name)
	isFile := err == nil && !info.IsDir()
	if err == nil && info.IsDir() {
		tree = treeAround(b.Name)
	}

	switch {
	case commit != "" && isFile:
		return "", fmt.Errorf("%q is both a file and a git revision; write ./%[1]s for the file, or %[1]s@{0} for the revision", b.Name)
	case commit != "":
		b.Commit = report.DescribeCommit(commit, false)
		tree = filepath.Join(dir, "tree")
		return tree, export(ctx, commit, tree)
	case tree != "":
		head, _ := git(ctx, tree, "rev-parse", "HEAD")
		changes, _ := git(ctx, tree, "status", "--porcelain")
		b.Commit = report.DescribeCommit(head, changes != "") // Outside git there is neither.
		return tree, nil
	case isFile:
		b.path, err = filepath.Abs(b.Name)
	default:
		b.path, err = exec.LookPath(b.Name)
	}
	if err != nil {
		return "", fmt.Errorf("%q is no binary, no folder of this project's source, and no revision of a git repository here", b.Name)
	}
	if build, err := buildinfo.ReadFile(b.path); err == nil {
		b.Commit = report.Commit(build)
	}
	return "", nil
}

// treeAround returns the source tree that a folder is in, or "".
func treeAround(dir string) string {
	dir, _ = filepath.Abs(dir)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, mainPackage, "main.go")); err == nil {
			return dir
		}
	}
	return ""
}

// export writes the files of a commit to a new folder. A worktree would leave traces in the repository.
func export(ctx context.Context, commit, to string) error {
	root, err := git(ctx, ".", "rev-parse", "--show-toplevel")
	if err != nil {
		return err
	}
	archive, err := output(ctx, root, "git", "archive", "--format=zip", "-0", commit)
	if err != nil {
		return err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	return os.CopyFS(to, files)
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	// With its optional locks, even `git status` writes the index.
	printed, err := output(ctx, dir, "git", append([]string{"--no-optional-locks"}, args...)...)
	if err != nil {
		return "", err
	}
	return string(bytes.TrimSpace(printed)), nil
}

// output runs a program in a folder. If that fails, the error has its complaint.
func output(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, program, args...)
	command.Dir = dir
	printed, err := command.Output()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return printed, complaint(exit.Stderr, err)
	}
	return printed, err
}

// complaint returns what a program that has failed said, or else how it ended.
func complaint(said []byte, ended error) error {
	said = bytes.TrimSpace(said)
	if len(said) == 0 {
		return ended
	}
	// Lines of progress may come before this program's own error.
	if start := bytes.LastIndex(said, []byte("tronio: ")); start >= 0 {
		said = said[start+len("tronio: "):]
	}
	return errors.New(string(said))
}
