#pragma once

#include <QStringList>
#include <QVariant>

#include <optional>
#include <string>

// Masking, by name and by value. Each function here learns the secrets that it finds, and from then on all of them mask
// those values wherever they stand. Any thread may call them. docs/secrets.md has the rules.
namespace tw {

[[nodiscard]] QString maskSecrets(const QString& text);
/// The same for UTF-8. Nothing if the text has no secret.
[[nodiscard]] std::optional<std::string> maskedIfSecret(std::string_view text);
/// The same for a command line, keeping its words apart.
[[nodiscard]] QStringList maskSecrets(const QStringList& command);
/// The same for a named setting, at any depth.
[[nodiscard]] QVariant maskSecrets(const QString& name, const QVariant& value);

/// Learns the secrets of what is not shown, or is shown later than a bare copy of them may be.
void learnSecrets(std::string_view text);
void learnSecrets(const QString& name, const QVariant& value);
/// Rises when a secret is learned. What was masked before may then need masking again.
[[nodiscard]] int secretsRevision();

/// To be stored, so that a job's keys are still masked when the job and this process are gone. They reveal no value.
[[nodiscard]] QStringList secretFingerprints();
void learnSecretFingerprints(const QStringList& fingerprints);

/// What another program said, fit for a message. Masking comes before cutting: half a token is no longer recognised.
[[nodiscard]] QString quotable(const QString& text, qsizetype longest);

} // namespace tw
