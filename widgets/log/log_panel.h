#pragma once

#include "engine/engine.h"
#include "log/log_bar.h"
#include "log/log_filter.h"
#include "log/log_view.h"
#include "log/problem_counter.h"
#include "log/search_box.h"
#include "model/run_snapshot.h"

#include <QMenu>
#include <QPointer>

namespace tw {

/// The log view with its heading. The heading names the file, explains if it is not the console log, and holds the
/// search, the filter and the Follow switch. Folded, the panel is one bar with the log's last line.
class LogPanel final : public Translated<QFrame> {
    Q_OBJECT
public:
    enum Shape : quint8 { Folded, Open, Enlarged };
    static constexpr int kFoldedHeight = 32;

    explicit LogPanel(const Engine* engine, QWidget* parent = nullptr);

    void setRun(const DetailPtr& run);
    void clear();
    void setShape(Shape shape);
    [[nodiscard]] Shape shape() const { return m_shape; }
    [[nodiscard]] LogView* view() const { return m_view; }
    [[nodiscard]] QMenu* menu() const { return m_menu; }
    /// Null if the run has no log.
    [[nodiscard]] const LogDocument* document() const { return m_document; }

    // Both clear the filter, because it could hide the line. Line 0 only brings the log into view.
    void showLine(qint64 line);
    void showStep(qint64 step);
    void focusSearch();
    /// Opens the file in the user's default viewer.
    void openFile() const;

signals:
    void foldToggled(bool isFolded);
    void enlargeToggled(bool isEnlarged);
    /// A command needs the log to be unfolded.
    void viewNeeded();
    /// The user wants to say which file is the run's log.
    void fileWanted();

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
    void showLastLine();
    [[nodiscard]] QString note() const;
    [[nodiscard]] QString whyNoRows() const;
    [[nodiscard]] QString whyNoConsole() const;

    const Engine* m_engine;
    Shape m_shape = Open;
    IconButton* m_title = named("foldLog", new IconButton(u"down"_s));
    LogBar* m_bar = new LogBar;
    QWidget* m_tools = new QWidget; ///< All of the heading that a folded log does not show.
    ElidedLabel* m_path = new ElidedLabel(Tone::Muted, Qt::ElideMiddle);
    ElidedLabel* m_note = named("logNote", new ElidedLabel(Tone::Muted));
    SearchBox* m_search = new SearchBox;
    LogFilter* m_filter = new LogFilter;
    QToolButton* m_follow = named("followLog", new QToolButton);
    IconButton* m_enlarge = named("enlargeLog", new IconButton(u"enlarge"_s));
    LogView* m_view = new LogView;
    QMenu* m_menu = new QMenu(this);
    QAction* m_find;
    QAction* m_next;
    QAction* m_previous;
    QAction* m_goToLine;
    QAction* m_fold;
    DetailPtr m_run;

    LogDocument* m_document = nullptr;
    QPointer<ProblemCounter> m_problemCounter; ///< Only for a log on this machine.
    QString m_news;
    QTimer m_newsEnd;
};

} // namespace tw
