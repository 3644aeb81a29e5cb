package schedule

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

func TestCalendars(t *testing.T) {
	for text, want := range map[string]string{
		"*/1 * * * *":              "*-*-* *:*:00",
		" 0\t*/12 * * *\r\n":       "*-*-* 00,12:00:00",
		"5,10-20/5,50/5 3 * JAN *": "*-01-* 03:05,10,15,20,50,55:00",
		"0 0 * * 5-7":              "Sun,Fri,Sat *-*-* 00:00:00",
		"0 0 * * fri-sun":          "Sun,Fri,Sat *-*-* 00:00:00",
		"0 0 1 * mon":              "*-*-01 00:00:00|Mon *-*-* 00:00:00",
		"0 0 */15 * 1":             "Mon *-*-01,16,31 00:00:00",
		"@weekly":                  "Sun *-*-* 00:00:00",
		"Mon *-*-* 03:00 UTC":      "Mon *-*-* 03:00 UTC",
	} {
		got, err := Calendars(text)
		require.NoError(t, err, text)
		require.Equal(t, want, strings.Join(got, "|"), text)
	}
	for _, text := range []string{"", "60 * * * *", "* 24 * * *", "* * 0 * *", "* * * * 8", "*/0 * * * *", "*/90 * * * *", "5-1 * * * *", "1,,2 * * * *", "1- * * * *", "* * * * * *", "@reboot", "daily\nExecStart=/bin/x", "%H"} {
		_, err := Calendars(text)
		require.Error(t, err, text)
	}
}

func TestAStepNamesTheMinutesThatCronWould(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		first, step := rapid.IntRange(1, 59).Draw(t, "first"), rapid.IntRange(1, 60).Draw(t, "step")
		last := rapid.IntRange(first, 59).Draw(t, "last")
		got, err := Calendars(fmt.Sprintf("%d-%d/%d * * * *", first, last, step))
		require.NoError(t, err)
		for minute := range 60 {
			want := minute >= first && minute <= last && (minute-first)%step == 0
			require.Equal(t, want, strings.Contains(strings.Split(got[0], ":")[1], fmt.Sprintf("%02d", minute)))
		}
	})
}
