// Targets for what a host and its programs say.
#include "base/secrets.h"
#include "base/shell.h"
#include "fuzz/targets.h"
#include "hosts/clusters/ray_api.h"
#include "hosts/clusters/slurm_text.h"
#include "hosts/devices/vendors.h"
#include "hosts/local/argument_area.h"
#include "hosts/procfs/proc_text.h"
#include "hosts/remote/request_queue.h"
#include "model/host_path.h"
#include "model/host_spec.h"
#include "trainers/resume_plan.h"
#include "trainers/trainer.h"

namespace tw::fuzz {

void argumentAreas(std::string_view input) {
    const ArgumentArea area = parseArgumentArea(QByteArray(input.data(), qsizetype(input.size())));
    insist(area.argv.size() + area.environment.size() <= qsizetype(input.size()), "a false count makes no arguments");
    insist(!area.argv.join(QString()).contains(QChar(0)), "arguments are cut apart");
}

/// The words are on lines of their own.
void arguments(std::string_view input) {
    const QStringList words = fromUtf8(input).split('\n');
    insist(maskSecrets(words).size() == words.size(), "masking keeps words apart");
    (void)maskSecrets(shellJoin(words));
    (void)shortCommand(words);
    const auto started = programOf(words);
    if (!started)
        return;
    const Program program = launchedBy(*started).value_or(*started);
    for (const Trainer* trainer : allTrainers()) {
        const auto invocation = trainer->recognise(program);
        if (!invocation)
            continue;
        const Flags flags = trainer->interpreted(parseFlags(invocation->arguments));
        (void)trainer->planOf(*invocation, flags);
        (void)trainer->configFile(*invocation);
        (void)resumePlan(*trainer, {.seenCommand = words,
                                    .invocation = invocation,
                                    .flags = flags,
                                    .run = "/run",
                                    .checkpoint = "/run/checkpoint-1"});
    }
}

void schedulers(std::string_view input) {
    const QString text = fromUtf8(input);
    QList<ClusterJob> jobs = slurm::parseJobs(slurm::withoutSecrets(text));
    jobs += slurm::parseSteps(text, jobs);
    for (const ClusterJob& job : std::as_const(jobs)) {
        const QStringList command = slurm::cancelCommand(job);
        insist(command.isEmpty() || (command.last().front().isDigit() && !command.last().contains(' ')),
               "scancel gets one id and no option");
        insist(slurm::withEnding(job, text).isOver(), "a job that has left the queue is over");
        (void)slurm::expandNodes(job.nodes);
    }
    for (const ClusterJob& job : jobs + ray::parseJobs(toBytes(input)).value_or(QList<ClusterJob>())) {
        insist(jobFromJson(toJson(job)).status == job.status, "a stored job keeps its status");
        (void)job.facts();
        (void)job.sentence();
    }
    (void)parseNvidiaSmi(text.section('\f', 0, 0), text.section('\f', 1));
    (void)parseNpuSmi(text);
}

/// Frames begin with the token `T`.
void ssh(std::string_view input) {
    const QByteArray bytes = toBytes(input);
    const QList<wire::Frame> frames = wire::FrameSplitter("T").feed(bytes);
    wire::FrameSplitter splitter("T");
    RequestQueue queue({});
    queue.startShell("T");
    const auto inTurn = queue.add({{"a", "b"}, {"/run/log"}});
    const auto detached = queue.add({{"c"}, {}, ShellRequest::Once});
    QList<wire::Frame> pieces;
    for (qsizetype at = 0; at < bytes.size(); at += 7) {
        pieces += splitter.feed(bytes.mid(at, 7));
        queue.receive(bytes.mid(at, 7), std::chrono::seconds(1));
        (void)queue.takeOutgoing();
    }
    insist(frames == pieces, "frames are the same wherever they are cut");
    for (const auto& entry : {inTurn, detached})
        insist(entry->state != RequestQueue::Entry::Finished || entry->replies.size() == entry->request.commands.size(),
               "each command gets one reply");
    wire::DeltaDecoder decoder("files");
    for (const wire::Frame& frame : frames) {
        const wire::Reply reply{frame.words.value(1).toInt(), frame.before};
        (void)decoder.request("true");
        (void)decoder.decode(reply);
        (void)wire::parseGreeting(reply.output);
        if (const auto results = wire::parseStatResults(reply.output)) {
            (void)results->list("/run");
            (void)results->stat("/run/log");
        }
        (void)proc::parseStat(reply.output);
        (void)proc::statusLine(reply.output, "Uid");
        const QList<proc::Mount> mounts = proc::parseMounts(reply.output);
        (void)proc::translatePath("/run/log", mounts, mounts);
    }
    const HostPath address = HostPath::parse(fromUtf8(input));
    if (const auto place = HostSpec::parse(address.host))
        insist(!place->ssh.startsWith('-') && !place->container.startsWith('-'), "a name is never an option");
}

} // namespace tw::fuzz
