#pragma once

#include "theme/controls.h"

#include <QDialog>
#include <QLineEdit>

namespace tw {

/// A question from ssh: a password, a passphrase, a one-time code, or whether to trust a new host key.
class SshQuestion final : public QDialog {
    Q_OBJECT
public:
    /// `prompt` is ssh's own text, and `kind` is the value that ssh puts in SSH_ASKPASS_PROMPT.
    SshQuestion(const QString& host, const QString& prompt, const QString& kind);

    /// Valid once the dialog has been accepted.
    [[nodiscard]] QString answer() const;

private:
    QLineEdit* m_secret = new QLineEdit; ///< Hidden unless a secret is asked for.
};

} // namespace tw
