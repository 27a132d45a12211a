package chart

import (
	"fmt"
	"math"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/sweeplab/sweeplab/harness"
)

const barsNote = "Bars are 95% intervals."

func scoreTitle(s *harness.Summary) string {
	return fmt.Sprintf("Score (points out of %g)", s.MaxScore)
}

func sampleSize(s *harness.Summary) string {
	var fewest, most int64 = math.MaxInt64, 0
	for _, standing := range s.Standings {
		for _, result := range standing.Boards {
			if result.Games > 0 {
				fewest, most = min(fewest, result.Games), max(most, result.Games)
			}
		}
	}
	games := count(most, "game")
	if fewest < most {
		games = message.NewPrinter(language.English).Sprintf("%d to %s", fewest, games)
	}
	return games + " per solver and board."
}

// leftOut is a note, if there is anything to admit.
func leftOut(n int, noun, why string) []string {
	if n == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Not shown: %s %s.", count(int64(n), noun), why)}
}

func count(n int64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, noun)
}
