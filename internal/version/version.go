// Package version names the release.
package version

// Number must equal the version in galaxy.yml; a test holds that.
const Number = "0.1.0"
