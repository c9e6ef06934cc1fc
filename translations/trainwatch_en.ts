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
    <name>tw::RunHeader</name>
    <message numerus="yes">
        <source>%n process(es)</source>
        <translation>
            <numerusform>%n process</numerusform>
            <numerusform>%n processes</numerusform>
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
        <source>Choose one of %n running task(s)</source>
        <translation>
            <numerusform>%n task is running: choose it here</numerusform>
            <numerusform>%n tasks are running: choose one</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>None of yours; other users have %n</source>
        <translation>
            <numerusform>None of yours; another user has %n</numerusform>
            <numerusform>None of yours; other users have %n</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>No task, but %n other Python job(s)</source>
        <translation>
            <numerusform>No task, but %n other Python job</numerusform>
            <numerusform>No task, but %n other Python jobs</numerusform>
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
    <message numerus="yes">
        <source>%n run(s) in trouble</source>
        <translation>
            <numerusform>%n run in trouble</numerusform>
            <numerusform>%n runs in trouble</numerusform>
        </translation>
    </message>
</context>
</TS>
