// Targets for what a host and its programs say.
#include "base/secrets.h"
#include "base/shell.h"
#include "fuzz/targets.h"
#include "hosts/clusters/ray_api.h"
#include "hosts/clusters/slurm_text.h"
#include "hosts/devices/npu_smi.h"
#include "hosts/devices/nvidia_smi.h"
#include "hosts/linux/mounts.h"
#include "hosts/linux/proc_text.h"
#include "hosts/remote/wire.h"
#include "model/host_path.h"
#include "model/host_spec.h"
#include "trainers/trainer.h"

namespace tw::fuzz {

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
        (void)trainer->resultsFolder(flags, {});
        (void)trainer->resumePlan({.seenCommand = words,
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

/// Replies end with the token `T`.
void ssh(std::string_view input) {
    const QByteArray bytes = toBytes(input);
    const QList<wire::Reply> replies = wire::ReplyCutter("T").feed(bytes);
    wire::ReplyCutter cutter("T");
    QList<wire::Reply> pieces;
    for (qsizetype at = 0; at < bytes.size(); at += 7)
        pieces += cutter.feed(bytes.mid(at, 7));
    insist(std::ranges::equal(replies, pieces,
                              [](const wire::Reply& one, const wire::Reply& other) {
                                  return one.status == other.status && one.output == other.output;
                              }),
           "replies are the same wherever they are cut");
    wire::DeltaDecoder mirror("files");
    for (const wire::Reply& reply : replies) {
        (void)mirror.request("true");
        (void)mirror.take(reply);
        (void)wire::parseGreeting(reply.output);
        if (const auto findings = wire::parseSurvey(reply.output)) {
            (void)findings->list("/run");
            (void)findings->stat("/run/log");
        }
        (void)proc::parseStat(reply.output);
        (void)proc::statusLine(reply.output, "Uid");
        const QList<Mount> mounts = parseMounts(reply.output);
        (void)translatePath("/run/log", mounts, mounts);
    }
    const HostPath address = HostPath::parse(fromUtf8(input));
    if (const auto place = HostSpec::parse(address.host))
        insist(!place->ssh.startsWith('-') && !place->container.startsWith('-'), "a name is never an option");
}

} // namespace tw::fuzz
