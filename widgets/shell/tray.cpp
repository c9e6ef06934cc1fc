#include "shell/tray.h"

#include "base/literals.h"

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

Tray::Tray(QWidget* window, QAction* quit, const Engine* engine)
    : QObject(window), m_engine(engine), m_window(window), m_quit(quit) {
    connect(engine, &Engine::tasksChanged, this, &Tray::countRuns);
    connect(engine, &Engine::runChanged, this, &Tray::countRuns);
    connect(engine, &Engine::noticeClicked, this, &Tray::showWindow);
    QTimer::singleShot(kTrayDelayMs, this, [this] {
        m_hasStarted = true;
        refresh();
    });
}

void Tray::countRuns() {
    int running = 0;
    int troubled = 0;
    for (const Task& task : m_engine->tasks()) {
        if (const SummaryPtr run = task.isOwn ? m_engine->snapshot(Engine::idOf(task)) : nullptr) {
            const Finding* worst = worstOf(run->findings);
            ++running;
            troubled += worst && (worst->level == Finding::Error || worst->rule == Finding::Stalled) ? 1 : 0;
        }
    }
    if (running == m_running && troubled == m_troubled)
        return;
    m_running = running;
    m_troubled = troubled;
    refresh();
}

QString Tray::toolTip() const {
    QStringList lines{u"Trainwatch"_s,
                      m_running > 0 ? tr("%n run(s) in progress", nullptr, m_running) : tr("Nothing is running")};
    if (m_troubled > 0)
        lines += tr("%n run(s) in trouble", nullptr, m_troubled);
    return lines.join(u'\n');
}

QIcon Tray::icon() const {
    QIcon icon;
    QSvgRenderer picture(u":/icon.svg"_s);
    for (const int side : {16, 22, 32, 64}) {
        QPixmap pixmap(side, side);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        picture.render(&painter);
        if (m_troubled > 0)
            paintTrayBadge(painter, side, m_troubled);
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

void Tray::refresh() {
    if (!m_icon) {
        if (!m_hasStarted || !QSystemTrayIcon::isSystemTrayAvailable())
            return;
        auto* menu = new QMenu(m_window);
        m_show = menu->addAction(QString(), this, &Tray::showWindow);
        menu->addSeparator();
        menu->addAction(m_quit);
        m_icon = new QSystemTrayIcon(this);
        m_icon->setContextMenu(menu);
        connect(m_icon, &QSystemTrayIcon::activated, this, [this](QSystemTrayIcon::ActivationReason reason) {
            if (reason != QSystemTrayIcon::Context)
                showWindow();
        });
    }
    m_show->setText(tr("Show Trainwatch"));
    m_icon->setToolTip(toolTip());
    m_icon->setIcon(icon());
    m_icon->show();
}

} // namespace tw
