package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/minio/minio-go/v7/pkg/credentials"
	"gopkg.in/ini.v1"

	"etcdops/internal/option"
	"etcdops/internal/secret"
	"etcdops/internal/textfile"
)

type keys struct{ access, secret, token secret.Secret }

func newKeys(access, secretKey, token string) keys {
	return keys{secret.New(access), secret.New(secretKey), secret.New(token)}
}

// credentials takes all keys from the first source that has any, so that two accounts are never mixed.
func (o S3Options) credentials(timeout time.Duration) (*credentials.Credentials, error) {
	sources := []struct {
		name string
		read func() (keys, error)
	}{
		{"s3_access_key and s3_secret_key", func() (keys, error) { return keys{o.AccessKey, o.SecretKey, o.SessionToken}, nil }},
		{"AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY", keysFromEnvironment},
		{"aws_access_key_id and aws_secret_access_key in the shared credentials file", keysFromSharedFile},
	}
	for _, source := range sources {
		found, err := source.read()
		switch {
		case err != nil:
			return nil, err
		case found.access.IsSet() != found.secret.IsSet():
			return nil, fmt.Errorf("%s go together, but only one of them is set", source.name)
		case found.access.IsSet():
			// A key that was read from a file often ends in a newline.
			trimmed := newKeys(strings.TrimSpace(found.access.Reveal()), strings.TrimSpace(found.secret.Reveal()), strings.TrimSpace(found.token.Reveal()))
			return credentials.NewStaticV4(trimmed.access.Reveal(), trimmed.secret.Reveal(), trimmed.token.Reveal()), nil
		}
	}
	if o.InstanceRole {
		return credentials.New(&credentials.IAM{Client: &http.Client{Timeout: timeout}}), nil
	}
	return nil, errors.New("there are no S3 keys: give s3_access_key and s3_secret_key, the AWS_* variables or a shared credentials file, or set s3_instance_role")
}

func keysFromEnvironment() (keys, error) {
	return newKeys(
		cmp.Or(os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_ACCESS_KEY")),
		cmp.Or(os.Getenv("AWS_SECRET_ACCESS_KEY"), os.Getenv("AWS_SECRET_KEY")),
		os.Getenv("AWS_SESSION_TOKEN"),
	), nil
}

func keysFromSharedFile() (keys, error) {
	path, err := option.ExpandPath(cmp.Or(os.Getenv("AWS_SHARED_CREDENTIALS_FILE"), "~/.aws/credentials"))
	if err != nil {
		return keys{}, nil //nolint:nilerr // a user without a home has no such file
	}
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return keys{}, nil
	} else if err != nil {
		return keys{}, fmt.Errorf("cannot read the shared credentials file: %w", err)
	}
	file, err := ini.LoadSources(ini.LoadOptions{InsensitiveKeys: true, SpaceBeforeInlineComment: true}, text)
	if err != nil { // its text quotes the line, which may hold a key
		return keys{}, fmt.Errorf("the shared credentials file %s is not in INI format", path)
	}
	profile := file.Section(cmp.Or(os.Getenv("AWS_PROFILE"), "default"))
	return newKeys(profile.Key("aws_access_key_id").Value(), profile.Key("aws_secret_access_key").Value(), profile.Key("aws_session_token").Value()), nil
}
