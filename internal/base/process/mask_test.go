package process_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sweeplab/sweeplab/internal/base/process"
)

var maskings = map[string]string{
	`exec:env API_KEY=sk-1 python3 bot.py`:                       `exec:env API_KEY=*** python3 bot.py`,
	`exec:env 'PGPASSWORD=sk-1 sk-2' OPENAI_KEY_2=sk-3 bot`:      `exec:env 'PGPASSWORD=***' OPENAI_KEY_2=*** bot`,
	`exec:env DB_PASS="sk-1 sk-2" bot`:                           `exec:env 'DB_PASS=***' bot`,
	`bot --api-key sk-1 --token=sk,1/x -password 1234 --depth 3`: `bot --api-key *** --token=*** -password *** --depth 3`,
	`bot --apiKey "sk-1 sk-2" --hf_token sk-1\ sk-2 -v`:          `bot --apiKey "***" --hf_token '***' -v`,
	`sh -c 'API_KEY=sk-1 python3 bot.py --secret "sk-1 sk-2"'`:   `sh -c 'API_KEY=*** python3 bot.py --secret "***"'`,
	`bash -lc "export TOKEN=sk-1 && cd /home/ann/lab && ./bot"`:  `bash -lc "export TOKEN=*** && cd …/lab && ./bot"`,
	`ssh gpu '/home/ann/bot --token sk/1'`:                       `ssh gpu '…/bot --token ***'`,
	`docker run -e HF_TOKEN=sk-1 --env=API_KEY=sk-1 -v /a/b:/c`:  `docker run -e HF_TOKEN=*** --env=API_KEY=*** -v …/b:…/c`,
	`bot https://ann:sk@1@host/v1?api_key=sk-1&n=2`:              `bot https://ann:***@host/v1?api_key=***&n=2`,
	`bot -H 'Authorization: Bearer sk-1' '{"api_key": "sk-1"}'`:  `bot -H 'Authorization: ***' '{"api_key": "***"}'`,
	`mine:depth=3,token=sk-1 sk-2,weights=/home/Ann Lee/w.bin`:   `mine:depth=3,token=***,weights=…/w.bin`,
	`exec:/home/ann/venv/bin/python /srv/bot.py --in=/home/ann/`: `exec:…/python …/bot.py --in=…/`,
	`exec:'/home/Ann Lee/bot' -I/home/ann/x 2>/home/ann/log`:     `'exec:…/bot' -I…/x 2>…/log`,
	`exec:python 'C:\Users\Ann Lee\bot.py' file:///home/ann/w`:   `exec:python '…/bot.py' file:…/w`,
	`java:s1.Stroj@C:\Users\Ann Lee\entries`:                     `java:s1.Stroj@…/entries`,
	`file:/home/o'brien/boards/`:                                 `file:…/boards`,
	`mine:token=sk-1,key=5 (A)`:                                  `mine:token=***,key=5 (A)`,
	`env SECOND_API_KEY=sk-1 SECOND_DB_PASS=sk-2 bot`:            `env SECOND_API_KEY=*** SECOND_DB_PASS=*** bot`,
	`env OPENAIKEY=sk-1 MONKEY_KEY=sk-2 bot --openaikey sk-3`:    `env OPENAIKEY=*** MONKEY_KEY=*** bot --openaikey ***`,
	`attention(key=shared)`:                                      `attention(key=***)`,
	`net(attention(heads=2, key=shared)) (2)`:                    `net(attention(heads=2, key=***)) (2)`,
	`mine:net=attention(key=shared) (2)`:                         `mine:net=attention(key=***) (2)`,
	`mine:url=https://host/v1?api_key=sk-1`:                      `mine:url=https://host/v1?api_key=***`,
	`bot --token=sk)1 --key=sk(2)`:                               `bot --token=*** --key=***`,
	`bot --token sk-1 'never closed`:                             `bot --token *** 'never closed`,

	`sweeplab run --solver 'a=exec:sh -c '\''KEY=sk-1 bot'\''' -o /home/ann/r`: `sweeplab run --solver 'a=exec:sh -c '\''KEY=*** bot'\''' -o …/r`,
}

func TestMaskHidesSecretsAndPaths(t *testing.T) {
	for text, want := range maskings {
		assert.Equal(t, want, process.Mask(text))
		assert.Equal(t, want, process.Mask(want), "masked twice")
		assert.True(t, process.IsMasked(want), want)
		assert.False(t, process.IsMasked(text), text)
	}
}

func TestMaskLeavesAllElse(t *testing.T) {
	for _, text := range []string{
		``, `prob`, `search:effort=2,trust=0.5`, `wins / losses`, `Ann's  "bot" (1/2)`, `=SUM(A1)`, `<b>x</b>`,
		`exec:/usr/bin/python3 ../bots/a.py ~/w.bin --log /dev/stderr https://host:80/v1/x`,
		`exec:bot --monkey a --max-tokens 50 --token-limit 5000 --key-file k.txt --key 0.25 --no-auth x --use-key=true`,
		`attention(key=5)`, `run --solver monkey=random`,
		`exec:bot --key --fast --api-key {key}`, `exec:sh -c 'bot --token "$TOKEN"'`,
		`sweeplab run --solver single-pass=simple --solver 'TwoPass=exec:bot --sort-key risk --two-pass net.pt'`,
	} {
		assert.Equal(t, text, process.Mask(text))
		assert.False(t, process.IsMasked(text), text)
	}
}

func TestMaskKeepsWhatTellsMaskedLabelsApart(t *testing.T) {
	assert.Equal(t, "mine:token=*** (2)", process.Mask("mine:token=*** (2)"))
}

func TestMaskValueGoesByItsName(t *testing.T) {
	t.Setenv("HOME", "/data/ann")
	t.Setenv("USERPROFILE", "/data/ann")
	assert.Equal(t, "***", process.MaskValue("api_key", "sk 1"))
	assert.Equal(t, "5000", process.MaskValue("key_weight", "5000"))
	assert.Equal(t, "…/my run", process.MaskValue("", "/data/ann/old runs/my run"))
	assert.Equal(t, "…/", process.MaskValue("", "/data/ann"))
}

func TestRelativeKeepsNoHomeFolder(t *testing.T) {
	homes := t.TempDir()
	home := filepath.Join(homes, "ann")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	command := "python3 " + filepath.Join(home, "bot.py")
	assert.Equal(t, "python3 ./bot.py", process.Relative(command, home))
	assert.Equal(t, command, process.Relative(command, homes))
}

// A secret that is quoted as a shell needs it stays hidden, however deeply its command is nested.
func FuzzMask(f *testing.F) {
	for text := range maskings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		process.Mask(text)
		command := process.JoinCommand("env", "API_KEY=hush"+text+"hush", "bot", "--token", "hush"+text+"hush")
		for _, nested := range []string{command, process.JoinCommand("sh", "-c", command), process.JoinCommand("run", "exec:"+process.JoinCommand("sh", "-c", command))} {
			if masked := process.Mask(nested); strings.Contains(masked, "hush") {
				t.Errorf("%q is masked as %q", nested, masked)
			}
		}
	})
}
