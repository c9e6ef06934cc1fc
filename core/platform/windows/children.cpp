// A child and all that it starts are kept in a job object, which is Windows' counterpart of a process group.
#include "base/literals.h"
#include "platform/processes.h"
#include "platform/windows/handle.h"

#include <QProcess>

#include <array>
#include <vector>

namespace tw::platform {
namespace {

constexpr auto kChildJobName = "windows job object"_L1;

/// Belongs to a QProcess. Whatever is left in the job ends with that, or with this program.
class ChildJob : public QObject {
public:
    explicit ChildJob(QProcess& child) : QObject(&child) {
        setObjectName(kChildJobName);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
        ::SetInformationJobObject(m_job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
        SIZE_T size = 0;
        ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        m_attributes.resize(size);
        m_start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(m_attributes.data());
        ::InitializeProcThreadAttributeList(m_start.lpAttributeList, 1, 0, &size);
        ::UpdateProcThreadAttribute(m_start.lpAttributeList, 0, kJobListAttribute, m_jobs.data(), sizeof(m_jobs),
                                    nullptr, nullptr);
    }
    ~ChildJob() override { ::DeleteProcThreadAttributeList(m_start.lpAttributeList); }
    Q_DISABLE_COPY_MOVE(ChildJob)

    /// The child is born inside the job, so none of its own children can be missed.
    void prepare(QProcess::CreateProcessArguments& arguments) {
        m_start.StartupInfo = *arguments.startupInfo;
        m_start.StartupInfo.cb = sizeof(m_start);
        arguments.startupInfo = &m_start.StartupInfo;
        arguments.flags |= EXTENDED_STARTUPINFO_PRESENT | CREATE_NO_WINDOW;
    }
    void end() const { ::TerminateJobObject(m_job.get(), kWindowsForcedExit); }

private:
    static constexpr DWORD_PTR kJobListAttribute = 0x2000D; ///< PROC_THREAD_ATTRIBUTE_JOB_LIST, which MinGW lacks.

    Handle m_job{::CreateJobObjectW(nullptr, nullptr)};
    std::array<HANDLE, 1> m_jobs{m_job.get()};
    std::vector<char> m_attributes;
    STARTUPINFOEXW m_start{};
};

const ChildJob* childJobOf(const QProcess& child) {
    return dynamic_cast<const ChildJob*>(child.findChild<QObject*>(kChildJobName, Qt::FindDirectChildrenOnly));
}

} // namespace

void startInOwnSession(QProcess& child) {
    if (childJobOf(child))
        return;
    child.setCreateProcessArgumentsModifier(
        [job = new ChildJob(child),
         earlier = child.createProcessArgumentsModifier()](QProcess::CreateProcessArguments* arguments) {
            if (earlier)
                earlier(arguments);
            job->prepare(*arguments);
        });
}

void prepareForLargeOutput(QProcess& /*child*/) {} // Qt's pipes hold 1 MiB here already.

void signalChild(const QProcess& child, Signal /*signal*/) { // A program without a window cannot be asked to end.
    if (child.processId() <= 0)
        return;
    if (const ChildJob* job = childJobOf(child))
        job->end();
    else if (const Handle process(::OpenProcess(PROCESS_TERMINATE, FALSE, DWORD(child.processId()))); process)
        ::TerminateProcess(process.get(), kWindowsForcedExit);
}

} // namespace tw::platform
