//go:build tools

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// rogue overruns its first game, returns null in the others, and breaks two rules.
const rogue = `package s00000002;
import skupno.*;
public class Stroj_Rogue implements Stroj {
    private static int games;
    static final int[] CONSTANT = {1};
    enum Mood { CALM }
    java.awt.Point place = new java.awt.Point();
    static int count() { assert games >= 0; return ++games; }
    public void novaPartija(int seat, MnozicaKart hand) { count(); }
    public void pricetekStiha(int leader) {}
    public void sprejmiPotezo(int seat, Karta card) {}
    public Karta izberiPotezo(long left) {
        try { Thread.sleep(games == 1 && left < 2000 ? left + 100 : 0); } catch (InterruptedException e) {}
        return null;
    }
    public void rezultat(int[] points) { System.out.println("result " + games + java.util.Arrays.toString(points)); }
}`

func TestHercEntriesThatMisbehave(t *testing.T) {
	programtest.NeedCachedJDK(t)
	dir := programtest.Files{
		"s00000002/Stroj_Rogue.java": rogue, "s00000003/Stroj_Broken.java": "package s00000003;\nclass Stroj_Broken { int x }",
		"twice/a/Stroj_Twice.java": "package s00000004;", "twice/b/Stroj_Twice.java": "package s00000004;",
	}.Folder(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("../../internal/cards/herc/testdata/contest")))
	herc := func(args string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "cardlab", strings.Fields("herc "+args)...)
		cmd.Dir = dir
		said, err := cmd.CombinedOutput()
		return string(said), err
	}

	said, err := herc("Rogue first named=Prvi first -s 1 -n 2 -t 1 -d log")
	require.NoError(t, err, said)
	assert.Equal(t, []string{"result 1[0, 208, 0, 208]", "result 2[0, 208, 0, 208]"}, regexp.MustCompile(`result .*\]`).FindAllString(said, -1))
	log, err := os.ReadFile(filepath.Join(dir, "log"))
	require.NoError(t, err)
	assert.Contains(t, string(log), "[0]: s00000002.Stroj_Rogue\n# Igralec [1]: first\n# Igralec [2]: named\n")
	assert.Regexp(t, `(?s)\[0\] je prekoračil.*\[0\] je odigral neveljavno potezo \(null\)`, string(log))

	said, err = herc("tournament Broken Rogue first -n 1 -j 1")
	require.NoError(t, err, said)
	assert.Regexp(t, `(?s)1 +first +208\.0 .*Did not play.*Broken +\S*Stroj_Broken.java:2: ';' expected`, said)
	assert.Contains(t, said, "static fields that are not final, which the rules forbid: s00000002.Stroj_Rogue.games\n")
	assert.Contains(t, said, "Swing or AWT, which the rules forbid: java.awt.Point\n")

	said, err = herc("tournament Broken random first -n 1 --format csv")
	require.NoError(t, err, said)
	assert.Regexp(t, `(?s),forfeits,error\n.*\n,Broken,,0,,,,,,,\S*Stroj_Broken.java:2`, said)

	said, err = herc("tournament Broken Twice first")
	assert.Error(t, err)
	assert.Contains(t, said, "fewer than two bots can play")
}
