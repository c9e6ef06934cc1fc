#include "settings/ssh_question.h"

#include "base/encoding.h"
#include "theme/box_layout.h"

namespace tw {

SshQuestion::SshQuestion(QString host, const QString& prompt, const QString& kind)
    : m_host(std::move(host)), m_form(kind == "none"_L1               ? Notice
                                      : kind == "confirm"_L1          ? Consent
                                      : prompt.contains("(yes/no"_L1) ? HostKey
                                                                      : Secret) {
    QStringList lines = prompt.trimmed().split(u'\n');
    for (QString& line : lines)
        line = withoutControls(line);
    QLabel* words = makeParagraph();
    words->setText(lines.join(u'\n'));
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_secret->setEchoMode(QLineEdit::Password);
    m_secret->setAccessibleName(lines.last());
    m_secret->setVisible(m_form == Secret);
    m_agree->setProperty("primary", m_form == Secret);
    m_agree->setVisible(m_form != Notice);
    auto* buttons = makeRow(kUsualSpacing, {stretchItem(), m_cancel, m_agree});
    installLayout(this, {24, 20, 24, 16}, makeColumn(12, {m_title, words, m_secret, m_hint, buttons}));
    (m_form == Secret ? m_agree : m_cancel)->setDefault(true); // A stray Enter must not trust a key.
    setMinimumWidth((m_form == HostKey ? 80 : 56) * fontMetrics().horizontalAdvance(u'0'));
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_agree, &QPushButton::clicked, this, &QDialog::accept);
    retranslate();
}

QString SshQuestion::answer() const { return m_form == Secret ? m_secret->text() : u"yes"_s; }

void SshQuestion::retranslate() {
    setWindowTitle(u"Trainwatch"_s);
    m_title->setText(m_form == HostKey ? tr("Is this really %1?").arg(m_host) : tr("Log in to %1").arg(m_host));
    m_hint->setText(m_form == HostKey ? tr("Compare the fingerprint with the one that its administrator gives.")
                                      : tr("This question comes from ssh. Your answer is not stored."));
    m_cancel->setText(m_form == Notice ? tr("Close") : tr("Cancel"));
    m_agree->setText(m_form == HostKey ? tr("Trust this key") : m_form == Consent ? tr("Allow") : tr("Log in"));
}

} // namespace tw
