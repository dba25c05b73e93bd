// Package secret keeps passwords, keys and tokens out of what caplint prints.
//
// A [Masker] knows where the secrets of one configuration stand, and masks values, messages and excerpts. A [Filter] lies under all
// output, and masks the words of those secrets wherever they have got to.
package secret

import (
	"slices"
	"strings"
)

// Mask stands in for a secret.
const Mask = "********"

// Key reports whether the value of a property, variable or option of this name is a secret. It covers the credentials that
// Hadoop's ConfigRedactor and Spark's spark.redaction.regex hide, and those of ZooKeeper, Kafka and the clouds' connectors.
func Key(key string) bool {
	key = strings.ToLower(strings.TrimSpace(key))
	// A queue may have any name.
	if strings.HasPrefix(key, "yarn.scheduler.capacity.") || strings.HasPrefix(key, "mapred.capacity-scheduler.") ||
		!containsAny(key, "pass", "pw", "secret", "key", "token", "cred", "auth", "sas", "jaas", "string") {
		return false
	}
	words := strings.FieldsFunc(strings.TrimRight(key, "0123456789"), func(r rune) bool { return !isAlphanumeric(r) })
	last, joined := words[len(words)-1], strings.Join(words, "")
	switch last {
	case "pass", "pwd", "pw", "sas", "creds":
		return true
	case "auth":
		return containsAny(joined, "zk", "zookeeper", "digest", "basic", "proxy")
	case "file", "path", "dir", "provider", "class", "impl", "enabled", "enable", "type", "alias", "length", "acl", "acls", "ms":
		return false
	}
	return endsWithAny(joined, "password", "passwd", "passphrase", "keypass", "storepass", "secret", "token", "credential", "credentials",
		"secretkey", "accesskey", "accesskeyid", "apikey", "privatekey", "privatekeyid", "encryptionkey", "sessionkey", "accountkey",
		"sharedkey", "signingkey", "masterkey", "licensekey", "authkey", "saskey", "jaasconfig", "authuserinfo", "connectionstring") ||
		// These go on with the name of an account or an environment.
		slices.Contains(words, "password") || slices.Contains(words, "secret") && !strings.Contains(key, "queue") ||
		containsAny(joined, "azureaccountkey", "azuresas")
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func endsWithAny(text string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(text, ending) })
}
