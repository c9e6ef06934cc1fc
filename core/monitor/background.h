#pragma once

#include <QBasicTimer>
#include <QObject>

#include <deque>
#include <functional>
#include <memory>

namespace tw {

/// Runs work on threads that can be abandoned: a read from a dead mount may never return, and must not delay quitting.
/// The work must therefore own all that it touches.
class Background : public QObject {
    Q_OBJECT
public:
    /// What becomes of work for which no thread can be started.
    enum WithoutThread : quint8 {
        Wait,    ///< It starts, in order, once there is one.
        RunHere, ///< It runs on this object's thread. Only for work that is short.
    };

    explicit Background(QObject* parent = nullptr) : Background(Wait, parent) {}
    explicit Background(WithoutThread withoutThread, QObject* parent = nullptr);
    /// Gives unfinished work a moment to end by itself. Its results are dropped.
    ~Background() override;
    Q_DISABLE_COPY_MOVE(Background)

    /// Calls `work()` on a new thread, then `done(result)` on this object's thread, unless it is gone by then.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)]() mutable -> std::function<void()> {
            return [result = work(), done = std::move(done)]() mutable { done(std::move(result)); };
        });
    }

signals:
    /// Work has begun to wait for a thread.
    void threadRefused();

private:
    struct Link;
    /// Does the work, and returns the call that delivers its result.
    using Job = std::function<std::function<void()>()>;

    void customEvent(QEvent* event) override;
    void timerEvent(QTimerEvent* event) override;
    void start(Job job);
    void startWaitingJobs();

    WithoutThread m_withoutThread;
    std::shared_ptr<Link> m_link;
    std::deque<std::function<void()>> m_waiting;
    QBasicTimer m_retry;
};

} // namespace tw
