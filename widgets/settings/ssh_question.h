#pragma once

#include "theme/controls.h"

#include <QDialog>
#include <QLineEdit>

namespace tw {

/// A question from ssh: a password, a passphrase, a one-time code, or whether to trust a new host key.
class SshQuestion final : public Translated<QDialog> {
    Q_OBJECT
public:
    /// `prompt` is ssh's own text, and `kind` is the value that ssh puts in SSH_ASKPASS_PROMPT.
    SshQuestion(QString host, const QString& prompt, const QString& kind);

    /// Valid once the dialog has been accepted.
    [[nodiscard]] QString answer() const;

protected:
    void retranslate() override;

private:
    enum Form : quint8 { Secret, HostKey, Consent, Notice };

    QString m_host;
    Form m_form;
    QLabel* m_title = makeTitle(TextSize::Figure);
    QLabel* m_hint = makeParagraph(Tone::Muted);
    QLineEdit* m_secret = new QLineEdit;
    QPushButton* m_cancel = new QPushButton;
    QPushButton* m_agree = named("agree", new QPushButton);
};

} // namespace tw
