#pragma once

#include "engine/engine.h"
#include "log/log_filter.h"
#include "log/log_view.h"
#include "log/search_box.h"
#include "model/run_snapshot.h"

#include <QCheckBox>
#include <QMenu>

namespace tw {

/// The log view with its heading. The heading names the file, explains if it is not the console log, and holds the
/// search, the filter and the Follow switch.
class LogPanel final : public Translated<> {
    Q_OBJECT
public:
    explicit LogPanel(const Engine* engine, QWidget* parent = nullptr);

    void setRun(const DetailPtr& run);
    void clear();
    [[nodiscard]] LogView* view() const { return m_view; }
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Null if the run has no log.
    [[nodiscard]] const LogDocument* document() const { return m_document; }

    // Both clear the filter, because it could hide the line.
    void showLine(qint64 line);
    void showStep(qint64 step);
    void focusSearch() { m_search->takeFocus(); }
    /// Opens the file in the user's default viewer.
    void openFile() const;

protected:
    void retranslate() override;

private:
    void open(const QString& file);
    void applySearch();
    void applyFilter();
    void findMatch(bool isForward);
    void askForLine();
    /// Shown in the heading for a few seconds.
    void tell(const QString& news);
    void showState();
    [[nodiscard]] QString note() const;
    [[nodiscard]] QString whyNoRows() const;
    [[nodiscard]] QString whyNoConsole() const;

    const Engine* m_engine;
    QLabel* m_title = makeTitle(TextSize::Normal);
    ElidedLabel* m_path = new ElidedLabel(Tone::Muted, Qt::ElideMiddle);
    ElidedLabel* m_note = named("logNote", new ElidedLabel(Tone::Muted));
    QToolButton* m_open = makeLink();
    SearchBox* m_search = new SearchBox;
    LogFilter* m_filter = new LogFilter;
    QCheckBox* m_follow = new QCheckBox;
    LogView* m_view = new LogView;
    QMenu* m_menu = new QMenu(this);
    QAction* m_find;
    QAction* m_next;
    QAction* m_previous;
    QAction* m_goToLine;
    DetailPtr m_run;

    LogDocument* m_document = nullptr;
    QString m_news;
    QTimer m_newsEnd;
};

} // namespace tw
