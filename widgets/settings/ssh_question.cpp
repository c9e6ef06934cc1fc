#include "settings/ssh_question.h"

#include "base/encoding.h"
#include "theme/box_layout.h"

namespace tw {

SshQuestion::SshQuestion(const QString& host, const QString& prompt, const QString& kind) {
    enum Form : quint8 { Secret, HostKey, Consent, Notice };
    const Form form = kind == "none"_L1               ? Notice
                      : kind == "confirm"_L1          ? Consent
                      : prompt.contains("(yes/no"_L1) ? HostKey
                                                      : Secret;
    QStringList lines = prompt.trimmed().split(u'\n');
    for (QString& line : lines)
        line = withoutControls(line);
    QLabel* title =
        makeTitle(TextSize::Figure, (form == HostKey ? tr("Is this really %1?") : tr("Log in to %1")).arg(host));
    QLabel* words = makeParagraph(Tone::Normal, lines.join(u'\n'));
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_secret->setEchoMode(QLineEdit::Password);
    m_secret->setAccessibleName(lines.last());
    QLabel* hint = makeParagraph(
        Tone::Muted, form == HostKey ? tr("Compare the fingerprint with the one that its administrator gives.")
                                     : tr("This question comes from ssh. Your answer is not stored."));
    QPushButton* cancel = makeButton(form == Notice ? tr("Close") : tr("Cancel"), this, &QDialog::reject);
    QPushButton* agree = named("agree", makeButton(form == HostKey   ? tr("Trust this key")
                                                   : form == Consent ? tr("Allow")
                                                                     : tr("Log in"),
                                                   this, &QDialog::accept));
    agree->setProperty("primary", form == Secret);
    cancel->setAutoDefault(true);
    agree->setAutoDefault(true);
    installLayout(
        this, {24, 20, 24, 16},
        makeColumn(12, {title, words, m_secret, hint, makeRow(kUsualSpacing, {stretchItem(), cancel, agree})}));
    m_secret->setHidden(form != Secret);
    agree->setHidden(form == Notice);
    (form == Secret ? agree : cancel)->setDefault(true); // A stray Enter must not trust a key.
    setMinimumWidth((form == HostKey ? 80 : 56) * fontMetrics().horizontalAdvance(u'0'));
    setWindowTitle(u"Trainwatch"_s);
}

QString SshQuestion::answer() const { return m_secret->isHidden() ? u"yes"_s : m_secret->text(); }

} // namespace tw
