package cluster

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"etcdops/internal/secret"
)

// ErrNoQuorum is wrapped by every error that says a majority of the voters is not there.
var ErrNoQuorum = errors.New("the cluster has no quorum")

// ErrUnreachable is wrapped by the error that says no endpoint answered.
var ErrUnreachable = errors.New("no etcd endpoint answers")

// ErrAllDown is ErrUnreachable where nothing even accepted a connection, so that no certificate or password is to blame.
var ErrAllDown = fmt.Errorf("%w", ErrUnreachable)

// loginError is a failure while the client was made, which is where a password is checked.
type loginError struct{ error }

func (e loginError) Unwrap() error { return e.error }

// IsLearnerRefusal reports whether a learner answered, with its refusal of nearly every request.
func IsLearnerRefusal(err error) bool {
	return strings.Contains(err.Error(), "not supported for learner")
}

func code(err error) codes.Code {
	var etcdErr rpctypes.EtcdError
	if errors.As(rpctypes.Error(err), &etcdErr) {
		return etcdErr.Code()
	}
	return status.Code(err)
}

func isTimeout(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || code(err) == codes.DeadlineExceeded
}

// IsPassing reports whether a request may succeed later, or may have succeeded already:
// there is an election, a peer has only just connected, a learner is a little behind, or the connection broke.
func IsPassing(err error) bool {
	return isTimeout(err) || code(err) == codes.Unavailable || errors.Is(rpctypes.Error(err), rpctypes.ErrMemberLearnerNotReady)
}

// isDown tells a broken connection from a member that answers but cannot serve.
func isDown(err error) bool {
	return code(err) == codes.Unavailable && !strings.Contains(err.Error(), "etcdserver:")
}

var grpcNoise = regexp.MustCompile(`rpc error: code = \w+ desc = |connection error: desc = |transport: |Error while dialing: |authentication handshake failed: |error reading server preface: |etcdserver: |\\?"`)

var waysOut = []struct{ symptom, advice string }{
	{"certificate signed by unknown authority", "check ca_cert"},
	{"certificate required", "give client_cert and client_key"},
	{"remote error: tls", "the member does not accept client_cert"},
	{"does not look like a TLS handshake", "the endpoint speaks http, not https"},
	{"authentication failed", "check username and password"},
	{"user name is empty", "the cluster needs a login: give username and password"},
	{"too many learner", "promote or remove the other learner first"},
	{"unhealthy cluster", "every voter must have been connected for five seconds"},
	{"permission denied", "the user needs etcd's root role"},
	{"EOF", "check whether the endpoint speaks http or https"},
	{"connection reset", "check client_cert, and whether the endpoint speaks http or https"},
	{"broken pipe", "check client_cert, and whether the endpoint speaks http or https"},
}

// Plain words an error from etcd's client for a person.
func Plain(err error) error {
	if err == nil {
		return nil
	}
	if isTimeout(err) {
		return errors.New("no answer in time")
	}
	text := grpcNoise.ReplaceAllString(secret.Scrub(err.Error()), "")
	for _, way := range waysOut {
		if strings.Contains(text, way.symptom) {
			return errors.New(text + " (" + way.advice + ")")
		}
	}
	return errors.New(text)
}

// IsElection reports whether a member that is up could not serve for want of a leader.
func IsElection(err error) bool { return code(err) == codes.Unavailable && !isDown(err) }
