package snapfile

import (
	"fmt"
	"strings"

	"filippo.io/age"

	"etcdops/internal/textfile"
)

// ParseRecipients reads age public keys.
func ParseRecipients(texts []string) ([]age.Recipient, error) {
	var recipients []age.Recipient
	for i, text := range texts {
		parsed, err := age.ParseRecipients(strings.NewReader(text))
		if err != nil { // its text may quote a private key that was given by mistake
			return nil, fmt.Errorf("entry %d of age_recipients is not an age public key (age1…), which `age-keygen -y` prints", i+1)
		}
		recipients = append(recipients, parsed...)
	}
	return recipients, nil
}

// ReadIdentities reads a file of age keys, as age-keygen writes it. For "" there are none.
func ReadIdentities(path string) ([]age.Identity, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read age_identity_file: %w", err)
	}
	var identities []age.Identity
	for number, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.Trim(line, " \t\"'"); line == "" {
			continue
		}
		parsed, err := age.ParseIdentities(strings.NewReader(line))
		if err != nil { // its text may quote the key
			return nil, fmt.Errorf("line %d of age_identity_file %s is not an age key (AGE-SECRET-KEY-…)", number+1, path)
		}
		identities = append(identities, parsed...)
	}
	if len(identities) == 0 {
		return nil, fmt.Errorf("age_identity_file %s holds no key", path)
	}
	return identities, nil
}
