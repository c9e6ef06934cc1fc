<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Tr</name>
    <message numerus="yes">
        <source>(%n more set aside: see --csv or --json)</source>
        <translation>
            <numerusform>(%n more point is set aside: see --csv or --json)</numerusform>
            <numerusform>(%n more points are set aside: see --csv or --json)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>requeued %n time(s)</source>
        <translation>
            <numerusform>requeued %n time</numerusform>
            <numerusform>requeued %n times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The grace period is over. Forcing %n process(es).</source>
        <translation>
            <numerusform>The grace period is over. Forcing %n process.</numerusform>
            <numerusform>The grace period is over. Forcing %n processes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only %n point(s) so far</source>
        <translation>
            <numerusform>Only %n point so far</numerusform>
            <numerusform>Only %n points so far</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) will be guarded again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards</source>
        <translation>
            <numerusform>%n job will be guarded again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards</numerusform>
            <numerusform>%n jobs will be guarded again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n notification(s) have not been delivered yet.</source>
        <translation>
            <numerusform>%n notification has not been delivered yet.</numerusform>
            <numerusform>%n notifications have not been delivered yet.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) are free</source>
        <translation>
            <numerusform>%n GPU is free</numerusform>
            <numerusform>%n GPUs are free</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) held and getting nowhere.</source>
        <translation>
            <numerusform>%n GPU is held and getting nowhere.</numerusform>
            <numerusform>%n GPUs are held and getting nowhere.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The other %n running job(s) show no fault.</source>
        <translation>
            <numerusform>The %n running job shows no fault.</numerusform>
            <numerusform>The other %n running jobs show no fault.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) running, and healthy.</source>
        <translation>
            <numerusform>%n job is running, and it is healthy.</numerusform>
            <numerusform>%n jobs are running, and all are healthy.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) in the queue.</source>
        <translation>
            <numerusform>%n job is in the queue.</numerusform>
            <numerusform>%n jobs are in the queue.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) need you</source>
        <translation>
            <numerusform>%n job needs you</numerusform>
            <numerusform>%n jobs need you</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) free</source>
        <translation>
            <numerusform>%n GPU is free</numerusform>
            <numerusform>%n GPUs are free</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n NPU(s) free</source>
        <translation>
            <numerusform>%n NPU is free</numerusform>
            <numerusform>%n NPUs are free</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n more setting(s)</source>
        <translation>
            <numerusform>%n more setting</numerusform>
            <numerusform>%n more settings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) diverged, and are left out of the means.</source>
        <translation>
            <numerusform>%n run diverged, and is left out of the means.</numerusform>
            <numerusform>%n runs diverged, and are left out of the means.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) diverged, and are not ranked.</source>
        <translation>
            <numerusform>%n run diverged, and is not ranked.</numerusform>
            <numerusform>%n runs diverged, and are not ranked.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s)</source>
        <translation>
            <numerusform>%n GPU</numerusform>
            <numerusform>%n GPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) ended early.</source>
        <translation>
            <numerusform>%n run ended early.</numerusform>
            <numerusform>%n runs ended early.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::AllJobsButton</name>
    <message numerus="yes">
        <source>%n need(s) you</source>
        <translation>
            <numerusform>%n needs you</numerusform>
            <numerusform>%n need you</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::Banner</name>
    <message numerus="yes">
        <source>%1 (and %n more)</source>
        <translation>
            <numerusform>%1 (and %n more)</numerusform>
            <numerusform>%1 (and %n more)</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::CloseQuestion</name>
    <message numerus="yes">
        <source>Your %n job(s) will go on running either way. A watcher in the background can tell you when a job ends or goes wrong.</source>
        <translation>
            <numerusform>Your job will go on running either way. A watcher in the background can tell you when it ends or goes wrong.</numerusform>
            <numerusform>Your %n jobs will go on running either way. A watcher in the background can tell you when a job ends or goes wrong.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Without it, the guard on %n job(s) does nothing until Trainwatch runs again.</source>
        <translation>
            <numerusform>Without it, the guard on %n job does nothing until Trainwatch runs again.</numerusform>
            <numerusform>Without it, the guard on %n jobs does nothing until Trainwatch runs again.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::DevicesPanel</name>
    <message numerus="yes">
        <source>%n host(s) unreachable</source>
        <translation>
            <numerusform>%n host unreachable</numerusform>
            <numerusform>%n hosts unreachable</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::HostsDialog</name>
    <message numerus="yes">
        <source>Connected · %n task(s)</source>
        <translation>
            <numerusform>Connected · %n task</numerusform>
            <numerusform>Connected · %n tasks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::JobsModel</name>
    <message numerus="yes">
        <source>Stop and free %n GPU(s)…</source>
        <translation>
            <numerusform>Stop and free %n GPU…</numerusform>
            <numerusform>Stop and free %n GPUs…</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::ResultsPane</name>
    <message numerus="yes">
        <source>%n more do(es) not fit</source>
        <translation>
            <numerusform>%n more does not fit</numerusform>
            <numerusform>%n more do not fit</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::RunListModel</name>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n run</numerusform>
            <numerusform>%n runs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::SheetPanel</name>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n run</numerusform>
            <numerusform>%n runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n group(s), %1</source>
        <translation>
            <numerusform>%n group, %1</numerusform>
            <numerusform>%n groups, %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::SidePanel</name>
    <message numerus="yes">
        <source>%n host(s) cannot be reached</source>
        <translation>
            <numerusform>%n host cannot be reached</numerusform>
            <numerusform>%n hosts cannot be reached</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::StopDialog</name>
    <message numerus="yes">
        <source>Stop %n process(es)</source>
        <translation>
            <numerusform>Stop %n process</numerusform>
            <numerusform>Stop %n processes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::TaskPicker</name>
    <message numerus="yes">
        <source>None of yours; other users have %n</source>
        <translation>
            <numerusform>None of yours; another user has %n</numerusform>
            <numerusform>None of yours; other users have %n</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n other Python job(s)</source>
        <translation>
            <numerusform>%n other Python job</numerusform>
            <numerusform>%n other Python jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n task(s)</source>
        <translation>
            <numerusform>%n task</numerusform>
            <numerusform>%n tasks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::Tray</name>
    <message numerus="yes">
        <source>%n run(s) in progress</source>
        <translation>
            <numerusform>%n run in progress</numerusform>
            <numerusform>%n runs in progress</numerusform>
        </translation>
    </message>
</context>
</TS>
