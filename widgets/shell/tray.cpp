#include "shell/tray.h"

#include "base/encoding.h"
#include "base/language.h"
#include "base/literals.h"
#include "engine/notices/desktop_notices.h"
#include "theme/desktop.h"
#include "theme/verdict_mark.h"

#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QSvgRenderer>
#include <QSystemTrayIcon>
#include <QTimer>

namespace tw {
namespace {

/// Looking for a tray is a D-Bus call, which must not delay the window's first paint.
constexpr int kTrayDelayMs = 1000;
/// The desktop paints the tray's background, so the badge does not follow our theme.
constexpr QRgb kBadgeColour = 0xD92D37;

constexpr qsizetype kMostJobsInTray = 12;

/// Only the verdict's word: a desktop redraws an open menu at each change, and a reason changes with the clock.
QString trayLineOf(const JobsModel::Job& job) {
    constexpr qsizetype kLongestName = 60;
    return withoutControls(job.run->shownName().left(kLongestName)) + u" · "_s + Verdict{job.kind}.word();
}

void paintTrayBadge(QPainter& painter, int side, int count) {
    const QRectF disc(0.36 * side, 0, 0.64 * side, 0.64 * side);
    QFont font = painter.font();
    font.setBold(true);
    font.setPixelSize(side / 2);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(kBadgeColour));
    painter.drawEllipse(disc);
    painter.setPen(Qt::white);
    painter.drawText(disc, Qt::AlignCenter, count > 9 ? u"!"_s : QString::number(count));
}

} // namespace

Tray::Tray(QWidget* window, QAction* quit, const Engine* engine, const JobsModel* jobs)
    : QObject(window), m_jobs(jobs), m_window(window), m_quit(quit), m_menu(new QMenu(window)) {
    connect(jobs, &JobsModel::arranged, this, &Tray::refreshIfChanged);
    connect(engine, &Engine::noticeClicked, this, &Tray::showWindow);
    QTimer::singleShot(kTrayDelayMs, this, [this] {
        m_hasStarted = true;
        refresh();
    });
}

QList<JobsModel::Job> Tray::listedJobs() const {
    return m_jobs->jobs().first(
        qMin<qsizetype>(kMostJobsInTray, m_jobs->countOf(JobRow::Attention) + m_jobs->countOf(JobRow::Running)));
}

void Tray::drawAttention() {
    const int needing = m_jobs->countOf(JobRow::Attention);
    const int before = std::exchange(m_needing, needing);
    if (needing == before || kThisDesktop == Desktop::Linux) // GNOME would show an alert as a second notification.
        return;
    if (needing > before && m_hasStarted)
        QApplication::alert(m_window);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    qApp->setBadgeNumber(needing);
#endif
}

void Tray::refreshIfChanged() {
    drawAttention();
    QString shown = toolTip();
    for (const JobsModel::Job& job : listedJobs())
        shown += job.id.text() + trayLineOf(job);
    if (std::exchange(m_shown, shown) != shown)
        refresh();
}

QString Tray::toolTip() const {
    const auto running =
        int(std::ranges::count_if(m_jobs->jobs(), [](const JobsModel::Job& job) { return isLive(job.run->state()); }));
    QStringList lines{u"Trainwatch"_s,
                      running > 0 ? tr("%n run(s) in progress", nullptr, running) : tr("Nothing is running")};
    if (const int needing = m_jobs->countOf(JobRow::Attention); needing > 0)
        lines += Tr::tr("%n job(s) need you", nullptr, needing);
    return lines.join(u'\n');
}

QIcon Tray::icon() const {
    const int needing = m_jobs->countOf(JobRow::Attention);
    QIcon icon;
    QSvgRenderer picture(u":/icon.svg"_s);
    for (const int side : {16, 20, 22, 24, 32, 44, 64}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        picture.render(&painter);
        if (needing > 0)
            paintTrayBadge(painter, side, needing);
        painter.end();
        icon.addPixmap(pixmap);
    }
    return icon;
}

void Tray::showWindow() {
    m_window->setWindowState(m_window->windowState() & ~Qt::WindowMinimized);
    m_window->show();
    m_window->raise();
    m_window->activateWindow();
}

void Tray::makeIcon() {
    m_icon = new QSystemTrayIcon(this);
    m_icon->setContextMenu(m_menu);
    if (kThisDesktop != Desktop::MacOs) { // There, any click opens the menu.
        connect(m_icon, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
            if (reason != QSystemTrayIcon::Context)
                showWindow();
        });
        return;
    }
    DesktopNotices::divertTo(m_icon, [this](const Notice& notice) {
        m_lastNoticed = RunId::fromText(notice.runId);
        m_icon->showMessage(notice.title, notice.body, QSystemTrayIcon::NoIcon);
    });
    connect(m_icon, &QSystemTrayIcon::messageClicked, this, [this] { // Qt does not tell which one it was.
        if (std::ranges::count(m_jobs->jobs(), m_lastNoticed, &JobsModel::Job::id) > 0)
            emit chosen(m_lastNoticed);
        showWindow();
    });
}

void Tray::refresh() {
    m_menu->clear();
    for (const JobsModel::Job& job : listedJobs()) {
        m_menu->addAction(verdictIcon(job.kind), trayLineOf(job).replace(u'&', "&&"_L1), this, [this, id = job.id] {
            emit chosen(id);
            showWindow();
        });
    }
    m_menu->addSeparator();
    m_menu->addAction(tr("Show Trainwatch"), this, &Tray::showWindow);
    m_menu->addAction(m_quit);
    if (!m_icon) {
        if (!m_hasStarted || !QSystemTrayIcon::isSystemTrayAvailable())
            return;
        makeIcon();
    }
    m_icon->setToolTip(toolTip());
    m_icon->setIcon(icon());
    m_icon->show();
}

} // namespace tw
