#pragma once

#include <QStringList>
#include <QVariant>

namespace tw {

/// True for names like `hub_token` and `WANDB_API_KEY`; false for `eos_token` and `max_new_tokens`.
[[nodiscard]] bool isSecretName(const QString& name);

/// Masks `--flag value`, `name=value` and `"name": "value"` for secret names, passwords in URLs, and well-known tokens.
[[nodiscard]] QString maskSecrets(const QString& text);
/// The same for a command line, keeping its words apart.
[[nodiscard]] QStringList maskSecrets(const QStringList& command);
/// The same for a named setting, at any depth.
[[nodiscard]] QVariant maskSecrets(const QString& name, const QVariant& value);

/// What another program said, fit for a message. Masking comes before cutting: half a token is no longer recognised.
[[nodiscard]] QString quotable(const QString& text, qsizetype longest);

} // namespace tw
