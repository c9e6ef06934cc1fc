#include "shell/side_buttons.h"

#include "base/language.h"
#include "plots/chart_painting.h"

#include <QMenu>
#include <QRegularExpression>

namespace tw {
namespace {

/// A green dot with a halo while a watcher runs, and otherwise a grey ring.
QIcon watchingIcon(bool outlivesWindow, const QSize& size) {
    constexpr int kScale = 3;
    const Theme& theme = Theme::current();
    QPixmap pixmap(kScale * size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(kScale, kScale);
    const QPointF centre(kMarkSide / 2.0, kMarkSide / 2.0);
    QColor halo = theme.good;
    halo.setAlphaF(0.2F);
    if (outlivesWindow) {
        paintDot(painter, centre, halo, 7);
        paintDot(painter, centre, theme.good, 4);
    } else {
        painter.setPen(QPen(theme.mutedText, 1.5));
        painter.drawEllipse(centre, 4, 4);
    }
    painter.end();
    return pixmap;
}

void styleAsFootButton(QToolButton* button, Qt::ToolButtonStyle style) {
    button->setProperty("foot", true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setFont(uiFont(TextSize::Small));
    button->setToolButtonStyle(style);
}

} // namespace

AllJobsButton::AllJobsButton(QAction* action, const JobsModel* jobs, bool isCompact)
    : m_jobs(jobs), m_isCompact(isCompact) {
    setObjectName(isCompact ? u"railAllJobs"_s : u"allJobs"_s);
    setCheckable(true);
    setChecked(action->isChecked());
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    connect(this, &QAbstractButton::clicked, action, &QAction::trigger);
    connect(action, &QAction::toggled, this, &QAbstractButton::setChecked);
    connect(jobs, &JobsModel::arranged, this, &AllJobsButton::retranslate);
    retranslate();
}

void AllJobsButton::retranslate() {
    const int needing = m_jobs->countOf(JobRow::Attention);
    const int running = m_jobs->countOf(JobRow::Running);
    const QString count = needing > 0   ? tr("%n need(s) you", nullptr, needing)
                          : running > 0 ? tr("%1 running").arg(running)
                                        : QString();
    setAccessibleName(tr("All jobs"));
    setToolTip(m_isCompact ? QString(accessibleName() + u'\n' + count).trimmed() : QString());
    if (accessibleDescription() != count) {
        setAccessibleDescription(count);
        update();
    }
}

void AllJobsButton::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    const bool isNeeded = m_jobs->countOf(JobRow::Attention) > 0;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QStyleOption option;
    option.initFrom(this);
    option.state.setFlag(QStyle::State_Selected, isChecked());
    paintRowBackground(painter, rect(), option.state, theme.grid);
    QRect line = rect().adjusted(8, 0, -8, 0);
    themedIcon(u"grid"_s, isChecked()).paint(&painter, markBoxAt(line));
    if (m_isCompact) {
        if (isNeeded)
            paintDot(painter, QPointF(width() - 6, 6), theme.danger, 4);
        return;
    }
    line.adjust(kMarkSide + 8, 0, 0, 0);
    paintLine(painter, line, accessibleName(), isChecked() ? m_fonts.strong : m_fonts.normal, theme.text);
    paintLine(painter, line, accessibleDescription(), m_fonts.caption, isNeeded ? theme.danger : theme.mutedText,
              Qt::AlignRight);
}

WatchButton::WatchButton(Engine* engine, bool isCompact) : m_engine(engine) {
    setObjectName(isCompact ? u"railWatching"_s : u"watching"_s);
    styleAsFootButton(this, isCompact ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    setIconSize({kMarkSide + (isCompact ? 0 : 5), kMarkSide}); // The words line up with the names in the list.
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    m_explanation = menu()->addAction(QString());
    m_explanation->setEnabled(false);
    m_switch = menu()->addAction(QString(), this, [engine] {
        engine->send(engine->watcher().isRunning() ? Command(command::EndWatcher{}) : command::StartWatcher{});
    });
    connect(engine, &Engine::watcherChanged, this, &WatchButton::retranslate);
    retranslate();
}

void WatchButton::retranslate() {
    const WatcherStatus& watcher = m_engine->watcher();
    setIcon(watchingIcon(watcher.isRunning(), iconSize()));
    setText(watcher.isRunning() ? tr("Watching in the background") : tr("Watching while open"));
    m_explanation->setText(watcher.isRunning()
                               ? tr("Guards and notices go on when this window is closed (pid %1)").arg(watcher.pid)
                               : tr("Guards and notices end when this window is closed"));
    m_switch->setText(watcher.isRunning() ? tr("End the background watch") : tr("Keep watching in the background"));
    setToolTip(text() + u'\n' + m_explanation->text());
}

void WatchButton::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        setIcon(watchingIcon(m_engine->watcher().isRunning(), iconSize()));
    Translated::changeEvent(event);
}

LanguageButton::LanguageButton(const Actions& actions, bool isCompact) {
    setObjectName(isCompact ? u"railLanguage"_s : u"language"_s);
    styleAsFootButton(this, isCompact ? Qt::ToolButtonTextOnly : Qt::ToolButtonTextBesideIcon);
    setIcon(themedIcon(u"globe"_s));
    connect(this, &QToolButton::clicked, this,
            [languages = actions.languages] { languages[currentLanguage() == Language::English ? 1 : 0]->trigger(); });
    retranslate();
}

void LanguageButton::retranslate() {
    setText(currentLanguage() == Language::English ? u"中文"_s : u"EN"_s);
    setAccessibleName(tr("Switch language"));
    setToolTip(accessibleName());
}

void LanguageButton::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange)
        setIcon(themedIcon(u"globe"_s));
    Translated::changeEvent(event);
}

IconButton* iconButtonFor(QAction* action, const QString& icon) {
    auto* button = new IconButton(icon);
    button->setFixedSize(32, 28);
    const auto follow = [button, action] {
        // A Chinese mnemonic is a letter in brackets after the words.
        static const QRegularExpression mnemonic(uR"(\(&.\)|&|…)"_s);
        button->setLabel(action->text().remove(mnemonic), action->shortcut().toString(QKeySequence::NativeText));
    };
    QObject::connect(button, &QToolButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

} // namespace tw
