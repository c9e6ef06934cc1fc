#pragma once

#include <QStringList>
#include <QVariant>

#include <optional>
#include <string>

// Masking, by name and by value. Every function remembers the secrets that it finds, and from then on those values are
// masked in any text. All are thread-safe. docs/reference/secrets.md has the rules.
namespace tw {

[[nodiscard]] QString maskSecrets(const QString& text);
/// Masks UTF-8 text. Returns nothing if the text has no secret.
[[nodiscard]] std::optional<std::string> maskedIfSecret(std::string_view text);
/// Masks a command line, keeping its words apart.
[[nodiscard]] QStringList maskSecrets(const QStringList& command);
/// Masks a named setting, including nested lists and maps.
[[nodiscard]] QVariant maskSecrets(const QString& name, const QVariant& value);

/// Remembers secrets without masking, so that their values are masked where they appear without a name.
void learnSecrets(std::string_view text);
void learnSecrets(const QString& name, const QVariant& value);
/// Increases when a secret is learned. Text that was masked earlier may then need masking again.
[[nodiscard]] int secretsRevision();

/// Fingerprints to store, so that a job's keys stay masked after a restart. They do not reveal the values.
[[nodiscard]] QStringList secretFingerprints();
void learnSecretFingerprints(const QStringList& fingerprints);

/// Prepares another program's output for a message. Masks before cutting, since half a token is not recognised.
[[nodiscard]] QString quotable(const QString& text, qsizetype longest);

} // namespace tw
