package units

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"etcdops/internal/proptest"
)

func TestDurations(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90": 90 * time.Second, "90s": 90 * time.Second, "36h": 36 * time.Hour, "7d": 7 * Day, "2w": 14 * Day,
		"1h30m": 90 * time.Minute, "0.5": 500 * time.Millisecond, " 250ms ": 250 * time.Millisecond, "0": 0,
	} {
		got, err := ParseDuration(text)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "-1", "1M", "1y", "h", "1h30", "1e9", "99999999w", "NaN", "1,5h"} {
		_, err := ParseDuration(text)
		require.Error(t, err, text)
	}
}

func TestAPrintedDurationReadsBack(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		want := time.Duration(rapid.Int64Range(0, 5e9).Draw(t, "ms")) * time.Millisecond
		got, err := ParseDuration(Duration(want))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestAmbiguousNumbersAreRefused(t *testing.T) {
	size, err := ParseSize("100MiB")
	require.NoError(t, err)
	require.EqualValues(t, 100<<20, size)
	_, err = ParseSize("1,5GB")
	require.Error(t, err)
	_, err = ParseInt("1.000")
	require.Error(t, err)
}
