<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>ArgumentsTab</name>
    <message>
        <source>No argument matches. Try a shorter search.</source>
        <translation>没有匹配的参数。请尝试更短的关键词。</translation>
    </message>
    <message>
        <source>This run has saved no arguments. They appear here once its trainer writes args.json.</source>
        <translation>该实验没有保存参数。训练框架写出 args.json 后会显示在这里。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>训练参数</translation>
    </message>
    <message>
        <source>Search arguments</source>
        <translation>搜索参数</translation>
    </message>
    <message>
        <source>What changed?</source>
        <translation>改了什么？</translation>
    </message>
    <message>
        <source>Shows the settings that differ from those of the previous run.</source>
        <translation>显示与上一次实验不同的设置。</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Key settings</source>
        <translation>关键设置</translation>
    </message>
    <message>
        <source>What you set (%1)</source>
        <translation>你设置的（%1）</translation>
    </message>
    <message>
        <source>Saved with the run (%1)</source>
        <translation>随实验保存的（%1）</translation>
    </message>
</context>
<context>
    <name>ChartTab</name>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
</context>
<context>
    <name>Efficiency</name>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Steps that are safely saved</source>
        <translation>已安全保存的步数</translation>
    </message>
    <message>
        <source>Samples that are safely saved</source>
        <translation>已安全保存的样本数</translation>
    </message>
    <message>
        <source>Work that is safely saved (TFLOP)</source>
        <translation>已安全保存的计算量（TFLOP）</translation>
    </message>
    <message>
        <source>Training time up to that save</source>
        <translation>截至该次保存的训练时间</translation>
    </message>
    <message>
        <source>Validation time up to that save</source>
        <translation>截至该次保存的验证时间</translation>
    </message>
    <message>
        <source>Time spent saving up to that save</source>
        <translation>截至该次保存的保存耗时</translation>
    </message>
    <message>
        <source>Time for a step, on average</source>
        <translation>平均每步耗时</translation>
    </message>
    <message>
        <source>Time for the fastest step</source>
        <translation>最快一步的耗时</translation>
    </message>
    <message>
        <source>Share of a step spent waiting for data</source>
        <translation>每步中等待数据的比例</translation>
    </message>
    <message>
        <source>Throughput of one GPU (TFLOP/s)</source>
        <translation>单卡吞吐（TFLOP/s）</translation>
    </message>
    <message>
        <source>Best throughput of one GPU (TFLOP/s)</source>
        <translation>单卡最高吞吐（TFLOP/s）</translation>
    </message>
    <message>
        <source>Time spent training</source>
        <translation>训练耗时</translation>
    </message>
    <message>
        <source>Steps in this launch</source>
        <translation>本次启动的步数</translation>
    </message>
    <message>
        <source>Step at its start</source>
        <translation>启动时的步数</translation>
    </message>
    <message>
        <source>Latest step</source>
        <translation>最新步数</translation>
    </message>
    <message>
        <source>Samples in this launch</source>
        <translation>本次启动的样本数</translation>
    </message>
    <message>
        <source>Samples before this launch</source>
        <translation>本次启动之前的样本数</translation>
    </message>
    <message>
        <source>Samples in all launches</source>
        <translation>历次启动的样本总数</translation>
    </message>
    <message>
        <source>Tokens in this launch</source>
        <translation>本次启动的 token 数</translation>
    </message>
    <message>
        <source>Work in this launch (TFLOP)</source>
        <translation>本次启动的计算量（TFLOP）</translation>
    </message>
    <message>
        <source>Work before this launch (TFLOP)</source>
        <translation>本次启动之前的计算量（TFLOP）</translation>
    </message>
    <message>
        <source>Work in all launches (TFLOP)</source>
        <translation>历次启动的总计算量（TFLOP）</translation>
    </message>
    <message>
        <source>The program started</source>
        <translation>程序启动时间</translation>
    </message>
    <message>
        <source>Training started</source>
        <translation>训练开始时间</translation>
    </message>
    <message>
        <source>The first saved work started</source>
        <translation>最早已保存的训练的开始时间</translation>
    </message>
    <message>
        <source>The first step was logged</source>
        <translation>首次记录步数的时间</translation>
    </message>
    <message>
        <source>The latest step was logged</source>
        <translation>最近记录步数的时间</translation>
    </message>
    <message>
        <source>Time spent validating</source>
        <translation>验证耗时</translation>
    </message>
    <message>
        <source>Time for a validation step, on average</source>
        <translation>平均每个验证步的耗时</translation>
    </message>
    <message>
        <source>Time for the fastest validation step</source>
        <translation>最快验证步的耗时</translation>
    </message>
    <message>
        <source>Saves</source>
        <translation>保存次数</translation>
    </message>
    <message>
        <source>Saves that held training up</source>
        <translation>阻塞训练的保存次数</translation>
    </message>
    <message>
        <source>Saves completed in the background</source>
        <translation>后台完成的保存次数</translation>
    </message>
    <message>
        <source>Time that training waited for saves</source>
        <translation>训练等待保存的总时间</translation>
    </message>
    <message>
        <source>Shortest wait for a save</source>
        <translation>最短的保存等待</translation>
    </message>
    <message>
        <source>Longest wait for a save</source>
        <translation>最长的保存等待</translation>
    </message>
    <message>
        <source>Step of the latest save</source>
        <translation>最近一次保存的步数</translation>
    </message>
    <message>
        <source>The first good save ended</source>
        <translation>首次成功保存的结束时间</translation>
    </message>
    <message>
        <source>The latest good save ended</source>
        <translation>最近成功保存的结束时间</translation>
    </message>
    <message>
        <source>Way of saving</source>
        <translation>保存方式</translation>
    </message>
    <message>
        <source>Steps to train</source>
        <translation>目标步数</translation>
    </message>
    <message>
        <source>Samples to train on</source>
        <translation>目标样本数</translation>
    </message>
    <message>
        <source>Tokens to train on</source>
        <translation>目标 token 数</translation>
    </message>
    <message>
        <source>Ranks in all</source>
        <translation>rank 总数</translation>
    </message>
    <message>
        <source>Data-parallel size</source>
        <translation>数据并行度</translation>
    </message>
    <message>
        <source>Tensor-parallel size</source>
        <translation>张量并行度</translation>
    </message>
    <message>
        <source>Pipeline-parallel size</source>
        <translation>流水线并行度</translation>
    </message>
    <message>
        <source>Context-parallel size</source>
        <translation>上下文并行度</translation>
    </message>
    <message>
        <source>Expert-parallel size</source>
        <translation>专家并行度</translation>
    </message>
    <message>
        <source>Global batch size</source>
        <translation>全局批处理大小</translation>
    </message>
    <message>
        <source>Micro-batch size</source>
        <translation>微批大小</translation>
    </message>
    <message>
        <source>Sequence length</source>
        <translation>序列长度</translation>
    </message>
    <message>
        <source>Trains</source>
        <translation>进行训练</translation>
    </message>
    <message>
        <source>Validates</source>
        <translation>进行验证</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>进行测试</translation>
    </message>
    <message>
        <source>Saves checkpoints</source>
        <translation>保存检查点</translation>
    </message>
    <message>
        <source>Logs its throughput</source>
        <translation>记录吞吐</translation>
    </message>
    <message>
        <source>Tag of this configuration</source>
        <translation>此配置的标签</translation>
    </message>
    <message>
        <source>Name in the tag</source>
        <translation>标签中的名称</translation>
    </message>
    <message>
        <source>Version in the tag</source>
        <translation>标签中的版本</translation>
    </message>
</context>
<context>
    <name>EfficiencyTab</name>
    <message>
        <source>%1 of each step is spent waiting for data.</source>
        <translation>每步有 %1 的时间在等待数据。</translation>
    </message>
    <message>
        <source>This run&apos;s points have no times, so its efficiency cannot be told.</source>
        <translation>此实验的数据点没有时间信息，无法得出效率。</translation>
    </message>
    <message>
        <source>The figures are of the latest launch, and ≈ marks an estimate.</source>
        <translation>以下数据来自最近一次启动，≈ 表示估算值。</translation>
    </message>
    <message>
        <source>Saving counts as training here, and starting up again as down.</source>
        <translation>这里把保存计入训练，把重新启动计入停机。</translation>
    </message>
    <message>
        <source>Exact times need the console log, or --log-timers-to-tensorboard.</source>
        <translation>精确的耗时需要控制台日志，或 --log-timers-to-tensorboard。</translation>
    </message>
    <message>
        <source>Throughput and TFLOP need --log-throughput.</source>
        <translation>吞吐和 TFLOP 需要 --log-throughput。</translation>
    </message>
    <message>
        <source>The TFLOP of earlier launches need --log-progress.</source>
        <translation>此前各次启动的 TFLOP 需要 --log-progress。</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Configuration</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>About %1 of its %2 went into training that was kept (goodput).</source>
        <translation>在 %2中，约 %1 用于最终保留下来的训练（有效训练时间占比）。</translation>
    </message>
    <message>
        <source>Saved work</source>
        <translation>已保存的进度</translation>
    </message>
</context>
<context>
    <name>Failures</name>
    <message>
        <source>The scheduler&apos;s time limit was reached</source>
        <translation>已达到调度器的时间限制</translation>
    </message>
    <message>
        <source>The job was preempted</source>
        <translation>作业被抢占</translation>
    </message>
    <message>
        <source>See whether it was requeued before you submit it again.</source>
        <translation>重新提交前，先确认它是否已被重新排队。</translation>
    </message>
    <message>
        <source>A node failed</source>
        <translation>节点故障</translation>
    </message>
    <message>
        <source>See whether the job was requeued before you submit it again.</source>
        <translation>重新提交前，先确认作业是否已被重新排队。</translation>
    </message>
    <message>
        <source>Its terminal was closed</source>
        <translation>所在终端被关闭</translation>
    </message>
    <message>
        <source>Killed for using too much host memory</source>
        <translation>因系统内存不足被终止</translation>
    </message>
    <message>
        <source>This is RAM, not GPU memory. Use fewer loader workers or less offloading, or ask for more memory.</source>
        <translation>这是系统内存而非显存。请减少数据加载进程或 offload，或申请更多内存。</translation>
    </message>
    <message>
        <source>vLLM has no room for its cache</source>
        <translation>vLLM 没有空间存放缓存</translation>
    </message>
    <message>
        <source>Raise vLLM&apos;s share of GPU memory, or shorten its context.</source>
        <translation>提高 vLLM 的显存占比，或缩短其上下文长度。</translation>
    </message>
    <message>
        <source>Out of NPU memory</source>
        <translation>NPU 显存不足</translation>
    </message>
    <message>
        <source>Cut the batch size or the length, or shard the model. Check who else holds the device.</source>
        <translation>减小批处理大小或序列长度，或对模型分片，并检查是否有其他任务占用该设备。</translation>
    </message>
    <message>
        <source>Out of GPU memory</source>
        <translation>显存不足</translation>
    </message>
    <message>
        <source>Out of host memory</source>
        <translation>系统内存不足</translation>
    </message>
    <message>
        <source>A loader worker ran out of shared memory</source>
        <translation>数据加载进程的共享内存不足</translation>
    </message>
    <message>
        <source>Enlarge /dev/shm (in Docker: --shm-size), or use fewer loader workers.</source>
        <translation>增大 /dev/shm（Docker 中使用 --shm-size），或减少数据加载进程。</translation>
    </message>
    <message>
        <source>The disk or the quota is full</source>
        <translation>磁盘或配额已满</translation>
    </message>
    <message>
        <source>Free some space, and distrust the newest checkpoint.</source>
        <translation>请释放空间，且不要信任最新的检查点。</translation>
    </message>
    <message>
        <source>The rendezvous port is in use</source>
        <translation>通信端口已被占用</translation>
    </message>
    <message>
        <source>Set another MASTER_PORT, or stop the leftover job that holds it.</source>
        <translation>换一个 MASTER_PORT，或停止占用该端口的残留任务。</translation>
    </message>
    <message>
        <source>The nodes never met</source>
        <translation>各节点未能建立连接</translation>
    </message>
    <message>
        <source>Check the master&apos;s address, the number of nodes and their ranks.</source>
        <translation>检查主节点地址、节点数量和各节点的 rank。</translation>
    </message>
    <message>
        <source>An index was out of range on the GPU</source>
        <translation>GPU 上出现索引越界</translation>
    </message>
    <message>
        <source>Check added tokens, labels and positions. Run again with CUDA_LAUNCH_BLOCKING=1 to see where.</source>
        <translation>检查新增的 token、标签和位置。用 CUDA_LAUNCH_BLOCKING=1 重新运行以定位。</translation>
    </message>
    <message>
        <source>A GPU has a hardware fault</source>
        <translation>GPU 硬件故障</translation>
    </message>
    <message>
        <source>It is not your code. Move to another node, and report the GPU.</source>
        <translation>这不是代码的问题。请更换节点并上报该 GPU。</translation>
    </message>
    <message>
        <source>Match the builds of flash-attn, DeepSpeed and vLLM to your PyTorch and CUDA.</source>
        <translation>请确保 flash-attn、DeepSpeed 和 vLLM 的构建版本与 PyTorch、CUDA 匹配。</translation>
    </message>
    <message>
        <source>The fp16 loss scale collapsed</source>
        <translation>fp16 的 loss scale 已降至最低</translation>
    </message>
    <message>
        <source>Use bf16, or else lower the learning rate.</source>
        <translation>改用 bf16，或降低学习率。</translation>
    </message>
    <message>
        <source>A NaN ended the training</source>
        <translation>NaN 导致训练终止</translation>
    </message>
    <message>
        <source>The script&apos;s guard ended it for a zero loss</source>
        <translation>脚本的保护逻辑因损失为零而终止了训练</translation>
    </message>
    <message>
        <source>Check the curve: this guard also counts the false zeros that an evaluation logs.</source>
        <translation>请查看曲线：该保护逻辑也会把评估时记录的假零值计算在内。</translation>
    </message>
    <message>
        <source>No sample was usable</source>
        <translation>没有可用的样本</translation>
    </message>
    <message>
        <source>Raise max_length, or fix the format errors that are printed above it.</source>
        <translation>增大 max_length，或修正上方打印的格式错误。</translation>
    </message>
    <message>
        <source>A Python module is missing or does not fit</source>
        <translation>Python 模块缺失或不兼容</translation>
    </message>
    <message>
        <source>Install it, or start the job in the right environment.</source>
        <translation>请安装该模块，或在正确的环境中启动任务。</translation>
    </message>
    <message>
        <source>The arguments were refused</source>
        <translation>参数不被接受</translation>
    </message>
    <message>
        <source>Correct the flag that the message names.</source>
        <translation>请修正消息中指出的参数。</translation>
    </message>
    <message>
        <source>Ascend communication timed out or failed</source>
        <translation>昇腾通信超时或失败</translation>
    </message>
    <message>
        <source>Find the rank that failed first, and read its plog under ~/ascend/log.</source>
        <translation>找到最先出错的 rank，并查看 ~/ascend/log 下的 plog。</translation>
    </message>
    <message>
        <source>An Ascend device failed</source>
        <translation>昇腾设备故障</translation>
    </message>
    <message>
        <source>A loader worker died</source>
        <translation>数据加载进程意外退出</translation>
    </message>
    <message>
        <source>If it was killed, memory ran out. Use fewer loader workers.</source>
        <translation>如果它是被终止的，说明内存不足。请减少数据加载进程。</translation>
    </message>
    <message>
        <source>Killed, probably for want of host memory</source>
        <translation>被强制终止，可能是系统内存不足</translation>
    </message>
    <message>
        <source>Someone may have sent SIGKILL. If not, use fewer loader workers or less offloading.</source>
        <translation>也可能是有人发送了 SIGKILL。如果不是，请减少数据加载进程或 offload。</translation>
    </message>
    <message>
        <source>Native code crashed</source>
        <translation>原生代码崩溃</translation>
    </message>
    <message>
        <source>The ranks timed out waiting for each other</source>
        <translation>各 rank 相互等待超时</translation>
    </message>
    <message>
        <source>This is usually a symptom. Find the rank that did not report it, and read its log.</source>
        <translation>这通常只是表象。请找出没有报告超时的 rank，并查看其日志。</translation>
    </message>
    <message>
        <source>The connection to another rank was lost</source>
        <translation>与另一个 rank 的连接中断</translation>
    </message>
    <message>
        <source>Read that rank&apos;s log first, and only then suspect the network.</source>
        <translation>先查看该 rank 的日志，再考虑网络问题。</translation>
    </message>
    <message>
        <source>A process exited with an error</source>
        <translation>有进程出错退出</translation>
    </message>
    <message>
        <source>Its own message is not in this log. Look at the logs of the other ranks and nodes.</source>
        <translation>它自己的错误信息不在此日志中。请查看其他 rank 和节点的日志。</translation>
    </message>
    <message>
        <source>A Python exception was raised</source>
        <translation>出现 Python 异常</translation>
    </message>
    <message>
        <source>Ask for a longer limit, or continue from a checkpoint in a new job.</source>
        <translation>请申请更长的时限，或在新作业中从检查点续训。</translation>
    </message>
    <message>
        <source>Start it inside tmux, or with setsid. nohup does not protect torchrun.</source>
        <translation>请在 tmux 中或用 setsid 启动。nohup 保护不了 torchrun。</translation>
    </message>
    <message>
        <source>A GPU kernel accessed invalid memory</source>
        <translation>GPU 内核访问了非法地址</translation>
    </message>
    <message>
        <source>Run again with CUDA_LAUNCH_BLOCKING=1 to find the kernel. Suspect an index out of range or a very large tensor, and the GPU itself if only one node fails.</source>
        <translation>加上 CUDA_LAUNCH_BLOCKING=1 重新运行，以定位出错的内核。常见原因是索引越界或张量过大；若只有一个节点出错，则可能是 GPU 本身的问题。</translation>
    </message>
    <message>
        <source>A compiled library does not fit</source>
        <translation>编译好的库不兼容</translation>
    </message>
    <message>
        <source>Go back to a checkpoint from before the first bad gradient, and lower the learning rate.</source>
        <translation>请回到首次出现异常梯度之前的检查点，并降低学习率。</translation>
    </message>
    <message>
        <source>It asked for a GPU that is not there</source>
        <translation>请求了不存在的 GPU</translation>
    </message>
    <message>
        <source>Start no more ranks on a node than it has GPUs, and check CUDA_VISIBLE_DEVICES.</source>
        <translation>每个节点的 rank 数不能多于 GPU 数，并请检查 CUDA_VISIBLE_DEVICES。</translation>
    </message>
    <message>
        <source>A hub or a tracker could not be reached</source>
        <translation>无法连接模型仓库或实验跟踪服务</translation>
    </message>
    <message>
        <source>Check the network, the proxy and the hub&apos;s mirror. On a node with no network, download beforehand and work offline.</source>
        <translation>请检查网络、代理和镜像站。若节点不能联网，请提前下载并离线运行。</translation>
    </message>
    <message>
        <source>A hub or a tracker refused the request</source>
        <translation>模型仓库或实验跟踪服务拒绝了请求</translation>
    </message>
    <message>
        <source>Check the name of the model or the data set, and your access token.</source>
        <translation>请检查模型或数据集的名称，以及访问令牌。</translation>
    </message>
    <message>
        <source>The configuration could not be loaded</source>
        <translation>无法加载配置</translation>
    </message>
    <message>
        <source>Correct the file, the key or the override that the message names.</source>
        <translation>请修正报错信息中指出的文件、配置项或覆盖参数。</translation>
    </message>
    <message>
        <source>A program or a script was not found</source>
        <translation>找不到程序或脚本</translation>
    </message>
    <message>
        <source>Check the path, the working folder and the active environment.</source>
        <translation>请检查路径、工作目录和当前激活的环境。</translation>
    </message>
    <message>
        <source>An extension could not be compiled</source>
        <translation>扩展编译失败</translation>
    </message>
    <message>
        <source>Install a compiler and a CUDA toolkit that match your PyTorch, and read the compiler&apos;s message above.</source>
        <translation>请安装与 PyTorch 匹配的编译器和 CUDA 工具包，并查看上方的编译器报错。</translation>
    </message>
    <message>
        <source>Run again with PYTHONFAULTHANDLER=1 to see which Python line called the code that crashed.</source>
        <translation>加上 PYTHONFAULTHANDLER=1 重新运行，即可看到是哪一行 Python 代码引发了崩溃。</translation>
    </message>
    <message>
        <source>A setting is not valid</source>
        <translation>参数设置有误</translation>
    </message>
    <message>
        <source>Change the setting that the message or the failed check names.</source>
        <translation>请修改报错信息或未通过的检查所指出的参数。</translation>
    </message>
    <message>
        <source>The installed versions do not fit the code</source>
        <translation>已安装的版本与代码不匹配</translation>
    </message>
    <message>
        <source>Install the versions that the code was written for, or adapt the call.</source>
        <translation>请安装代码所要求的版本，或修改相应的调用。</translation>
    </message>
    <message>
        <source>No suitable GPU was found</source>
        <translation>未找到可用的 GPU</translation>
    </message>
    <message>
        <source>Check that the job has a GPU, and that the driver and the builds support it.</source>
        <translation>请确认任务分到了 GPU，且驱动和所装的库都支持它。</translation>
    </message>
    <message>
        <source>The system refused access to a file or a resource</source>
        <translation>系统拒绝访问文件或资源</translation>
    </message>
    <message>
        <source>Check the path, its permissions and the limits that ulimit shows.</source>
        <translation>请检查路径、权限以及 ulimit 显示的限制。</translation>
    </message>
    <message>
        <source>The file system failed</source>
        <translation>文件系统出错</translation>
    </message>
    <message>
        <source>Check that the mount is healthy, and distrust the newest checkpoint.</source>
        <translation>请确认挂载点工作正常。最新的检查点可能已损坏。</translation>
    </message>
    <message>
        <source>A file was not found</source>
        <translation>找不到文件</translation>
    </message>
    <message>
        <source>Check the path. A relative path starts at the job&apos;s working folder.</source>
        <translation>请检查路径。相对路径从任务的工作目录算起。</translation>
    </message>
    <message>
        <source>The data could not be read or batched</source>
        <translation>数据无法读取或无法组成批次</translation>
    </message>
    <message>
        <source>Check the sample, the column or the file that the message names. With no loader workers, the traceback is clearer.</source>
        <translation>请检查报错信息中指出的样本、列或文件。关闭数据加载进程后，调用栈会更清楚。</translation>
    </message>
    <message>
        <source>A model or a checkpoint could not be loaded</source>
        <translation>无法加载模型或检查点</translation>
    </message>
    <message>
        <source>Check that its path is right, that its files are complete, and that it was saved from the same model.</source>
        <translation>请确认路径正确、文件完整，且保存自同一个模型。</translation>
    </message>
    <message>
        <source>The model could not be saved</source>
        <translation>无法保存模型</translation>
    </message>
    <message>
        <source>Check the output folder, and distrust the newest checkpoint.</source>
        <translation>请检查输出目录。最新的检查点可能已损坏。</translation>
    </message>
    <message>
        <source>A value became NaN or infinite</source>
        <translation>数值变为 NaN 或无穷大</translation>
    </message>
    <message>
        <source>Lower the learning rate, or use bf16 instead of fp16.</source>
        <translation>请降低学习率，或用 bf16 代替 fp16。</translation>
    </message>
    <message>
        <source>The GPU stopped working</source>
        <translation>GPU 停止工作</translation>
    </message>
    <message>
        <source>Start it again, on another node if you can. If it fails at the same step, suspect the code.</source>
        <translation>请重新启动，最好换一个节点。若仍在同一步失败，则可能是代码的问题。</translation>
    </message>
    <message>
        <source>The code has a syntax error</source>
        <translation>代码有语法错误</translation>
    </message>
    <message>
        <source>Correct the line that the traceback shows.</source>
        <translation>请修正调用栈指出的那一行。</translation>
    </message>
    <message>
        <source>The shapes of tensors do not fit</source>
        <translation>张量形状不匹配</translation>
    </message>
    <message>
        <source>Print the shapes at the place that the traceback shows, and compare them with what the model expects.</source>
        <translation>请在调用栈指出的位置打印张量形状，并与模型的要求对照。</translation>
    </message>
    <message>
        <source>A tensor has the wrong type or device</source>
        <translation>张量的类型或所在设备不对</translation>
    </message>
    <message>
        <source>Move or convert the tensor at the place that the traceback shows.</source>
        <translation>请在调用栈指出的位置转换张量的类型或设备。</translation>
    </message>
    <message>
        <source>The backward pass failed</source>
        <translation>反向传播失败</translation>
    </message>
    <message>
        <source>Check which parameters need gradients and take part in the loss. With gradient checkpointing, set use_reentrant=False.</source>
        <translation>请检查哪些参数需要梯度、哪些参与了损失计算。若启用了梯度检查点，请设置 use_reentrant=False。</translation>
    </message>
    <message>
        <source>The model could not be compiled</source>
        <translation>模型编译失败</translation>
    </message>
    <message>
        <source>Run it without compilation to see whether the model itself is at fault.</source>
        <translation>请关闭编译后再运行，以判断问题是否出在模型本身。</translation>
    </message>
    <message>
        <source>The job failed</source>
        <translation>任务失败</translation>
    </message>
    <message>
        <source>Nothing more is recorded. Look at what the job printed last.</source>
        <translation>没有更多记录。请查看任务最后的输出。</translation>
    </message>
    <message>
        <source>Read the traceback, and fix the code where it was raised.</source>
        <translation>请查看调用栈，修正抛出异常处的代码。</translation>
    </message>
    <message>
        <source>One of its processes was told to end</source>
        <translation>某个进程被要求退出</translation>
    </message>
    <message>
        <source>A person, a script or the scheduler sent it SIGTERM. Start it again once you know which.</source>
        <translation>有人、脚本或调度器向它发送了 SIGTERM。查明来源后再重新启动。</translation>
    </message>
    <message>
        <source>cuDNN or cuBLAS could not run</source>
        <translation>cuDNN 或 cuBLAS 无法运行</translation>
    </message>
    <message>
        <source>This usually means that GPU memory was short. If a smaller batch does not help, check their versions.</source>
        <translation>这通常是显存不足所致。若调小批处理大小仍无效，请检查它们的版本。</translation>
    </message>
    <message>
        <source>A call to CUDA, cuBLAS or cuDNN failed</source>
        <translation>对 CUDA、cuBLAS 或 cuDNN 的调用失败</translation>
    </message>
    <message>
        <source>Check that the program was built for this GPU and driver, and that the GPU has memory free.</source>
        <translation>请确认程序是针对这款 GPU 和驱动编译的，并且 GPU 还有空闲显存。</translation>
    </message>
    <message>
        <source>NCCL refused how it was called</source>
        <translation>NCCL 拒绝了这种调用方式</translation>
    </message>
    <message>
        <source>It was started without a launcher</source>
        <translation>启动时没有使用启动器</translation>
    </message>
    <message>
        <source>The script needs the variables that a launcher sets. Start it with torchrun, accelerate launch or deepspeed.</source>
        <translation>脚本需要启动器设置的环境变量。请用 torchrun、accelerate launch 或 deepspeed 启动。</translation>
    </message>
    <message>
        <source>The inference server on this machine did not answer</source>
        <translation>本机的推理服务没有响应</translation>
    </message>
    <message>
        <source>Read that server&apos;s own log, and start it before the training.</source>
        <translation>请查看该服务自己的日志，并在训练之前先启动它。</translation>
    </message>
    <message>
        <source>Read the last error that NCCL quotes. Check the NCCL_ variables, and that each rank has a GPU of its own.</source>
        <translation>请查看 NCCL 给出的最后一条错误。检查 NCCL_ 开头的环境变量，并确认每个 rank 都有自己的 GPU。</translation>
    </message>
    <message>
        <source>Windows ran out of virtual memory</source>
        <translation>Windows 虚拟内存不足</translation>
    </message>
    <message>
        <source>Each loader worker loads PyTorch again. Use fewer workers, or enlarge the paging file.</source>
        <translation>每个数据加载进程都会重新加载 PyTorch。请减少加载进程，或增大页面文件。</translation>
    </message>
    <message>
        <source>A DLL is missing or does not fit</source>
        <translation>缺少 DLL 或 DLL 不匹配</translation>
    </message>
    <message>
        <source>Install Microsoft&apos;s Visual C++ Redistributable, activate the environment, and match the package&apos;s build to your PyTorch and CUDA.</source>
        <translation>请安装 Microsoft Visual C++ 运行库，激活环境，并使用与 PyTorch 和 CUDA 匹配的软件包版本。</translation>
    </message>
    <message>
        <source>A worker started the whole script again</source>
        <translation>子进程重新执行了整个脚本</translation>
    </message>
    <message>
        <source>On Windows and macOS each worker imports the script. Put the training under the usual check of __name__, or use no loader workers.</source>
        <translation>在 Windows 和 macOS 上，每个子进程都会导入脚本。请把训练代码放到对 __name__ 的判断之下，或不使用数据加载进程。</translation>
    </message>
    <message>
        <source>The call stack overflowed</source>
        <translation>调用栈溢出</translation>
    </message>
    <message>
        <source>Look for a recursion that never ends. Run again with PYTHONFAULTHANDLER=1 to see where it is.</source>
        <translation>请检查是否有无限递归。设置 PYTHONFAULTHANDLER=1 后重新运行，可以看到它的位置。</translation>
    </message>
</context>
<context>
    <name>HealthTab</name>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Copy report</source>
        <translation>复制报告</translation>
    </message>
    <message>
        <source>It is judged once its host can be reached.</source>
        <translation>连上主机后即可判断。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>Stop it if the loss turns NaN or zero and stays so</source>
        <translation>损失持续为 NaN 或零时自动停止</translation>
    </message>
    <message>
        <source>Only new points count. It acts while this window or a watcher is running.</source>
        <translation>只看新的数据点。本窗口或后台监控运行期间有效。</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康状况</translation>
    </message>
    <message>
        <source>What was checked</source>
        <translation>检查了什么</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
</context>
<context>
    <name>HistoryTab</name>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The demo is not recorded. For your own jobs, GPU and memory use is charted here.</source>
        <translation>演示不会被记录。你自己的作业的 GPU 和内存用量会显示在这里。</translation>
    </message>
    <message>
        <source>Only your own jobs are recorded.</source>
        <translation>只记录你自己的作业。</translation>
    </message>
    <message>
        <source>Recording has begun. The first figures appear in a few seconds.</source>
        <translation>已开始记录，几秒后会显示第一批数据。</translation>
    </message>
    <message>
        <source>Nothing is recorded of a job on other nodes. Add its node as a host to record it.</source>
        <translation>不会记录其他节点上的作业。将其节点添加为主机即可记录。</translation>
    </message>
    <message>
        <source>Nothing was recorded of this run. Trainwatch records while its window or its watcher runs.</source>
        <translation>该实验没有任何记录。Trainwatch 只在窗口或后台监控运行时记录。</translation>
    </message>
    <message>
        <source>Show the machine now</source>
        <translation>查看机器的当前状态</translation>
    </message>
    <message>
        <source>Charts of what the job has used</source>
        <translation>作业资源用量图表</translation>
    </message>
</context>
<context>
    <name>KeyArguments</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批处理大小</translation>
    </message>
    <message>
        <source>Samples in a step, over all ranks</source>
        <translation>每步的样本数（所有 rank 合计）</translation>
    </message>
    <message>
        <source>Beta</source>
        <translation>Beta</translation>
    </message>
</context>
<context>
    <name>KeyFigures</name>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Step · %1 for %2</source>
        <translation>步数 · %1，已 %2</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>/ %1</translation>
    </message>
    <message>
        <source>Finishes</source>
        <translation>预计完成</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>%1后</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Last wrote</source>
        <translation>最后写入</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>训练速度</translation>
    </message>
    <message>
        <source>steps/s</source>
        <translation>步/秒</translation>
    </message>
    <message>
        <source>s per step</source>
        <translation>秒/步</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>best %1</source>
        <translation>最佳 %1</translation>
    </message>
    <message>
        <source>its best</source>
        <translation>即最佳值</translation>
    </message>
    <message>
        <source>best so far</source>
        <translation>目前最佳</translation>
    </message>
    <message>
        <source>Reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Eval reward</source>
        <translation>验证奖励</translation>
    </message>
    <message>
        <source>Eval loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>Eval accuracy</source>
        <translation>验证准确率</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Completion length</source>
        <translation>生成长度</translation>
    </message>
    <message>
        <source>Last checkpoint</source>
        <translation>最新检查点</translation>
    </message>
    <message>
        <source>next at %1</source>
        <translation>下次在第 %1 步</translation>
    </message>
    <message>
        <source>Last good checkpoint</source>
        <translation>最新可用检查点</translation>
    </message>
    <message>
        <source>Epoch %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>after the fault</source>
        <translation>保存于故障之后</translation>
    </message>
    <message>
        <source>The next save is at step %1.</source>
        <translation>下次保存在第 %1 步。</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Tokens/s a GPU</source>
        <translation>单卡 token/秒</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Updated %1 ago</source>
        <translation>%1前更新</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>%1前</translation>
    </message>
    <message>
        <source>none in sight</source>
        <translation>未发现</translation>
    </message>
    <message>
        <source>%1 behind</source>
        <translation>落后 %1 步</translation>
    </message>
    <message>
        <source>none is whole</source>
        <translation>均不完整</translation>
    </message>
    <message>
        <source>Probably %1</source>
        <translation>可能是 %1</translation>
    </message>
    <message>
        <source>busy, but %1</source>
        <translation>繁忙，但 %1</translation>
    </message>
</context>
<context>
    <name>Layouts</name>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>eval</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Gradient norm</source>
        <translation>梯度范数</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Step time (s)</source>
        <translation>每步耗时（秒）</translation>
    </message>
    <message>
        <source>Peak GPU memory (GiB)</source>
        <translation>显存峰值（GiB）</translation>
    </message>
    <message>
        <source>Reward accuracy</source>
        <translation>奖励准确率</translation>
    </message>
    <message>
        <source>Reward margin</source>
        <translation>奖励差值</translation>
    </message>
    <message>
        <source>Rewards</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>chosen</source>
        <translation>偏好</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Log-probability</source>
        <translation>对数概率</translation>
    </message>
    <message>
        <source>NLL loss</source>
        <translation>NLL 损失</translation>
    </message>
    <message>
        <source>Log odds ratio</source>
        <translation>对数几率比</translation>
    </message>
    <message>
        <source>KL divergence</source>
        <translation>KL 散度</translation>
    </message>
    <message>
        <source>Reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>spread</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Groups with equal rewards</source>
        <translation>奖励相同的组占比</translation>
    </message>
    <message>
        <source>Completion length</source>
        <translation>生成长度</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>min</source>
        <translation>最小</translation>
    </message>
    <message>
        <source>Truncated share</source>
        <translation>截断比例</translation>
    </message>
    <message>
        <source>Entropy</source>
        <translation>熵</translation>
    </message>
    <message>
        <source>Clip fraction</source>
        <translation>裁剪比例</translation>
    </message>
    <message>
        <source>RLHF</source>
        <translation>RLHF</translation>
    </message>
    <message>
        <source>score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Value loss</source>
        <translation>价值损失</translation>
    </message>
    <message>
        <source>Approximate KL</source>
        <translation>近似 KL</translation>
    </message>
    <message>
        <source>Policy ratio</source>
        <translation>策略比率</translation>
    </message>
    <message>
        <source>EOS count</source>
        <translation>EOS 数量</translation>
    </message>
    <message>
        <source>Similarity</source>
        <translation>相似度</translation>
    </message>
    <message>
        <source>positive</source>
        <translation>正样本</translation>
    </message>
    <message>
        <source>negative</source>
        <translation>负样本</translation>
    </message>
    <message>
        <source>Time a step (s)</source>
        <translation>每步耗时（秒）</translation>
    </message>
    <message>
        <source>model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>TFLOP/s a GPU</source>
        <translation>单卡 TFLOP/s</translation>
    </message>
    <message>
        <source>Tokens/s a GPU</source>
        <translation>单卡 token/秒</translation>
    </message>
    <message>
        <source>Load-balancing loss</source>
        <translation>负载均衡损失</translation>
    </message>
    <message>
        <source>Odds-ratio loss</source>
        <translation>优势比损失</translation>
    </message>
    <message>
        <source>Perplexity</source>
        <translation>困惑度</translation>
    </message>
    <message>
        <source>Bits per byte</source>
        <translation>每字节比特数</translation>
    </message>
    <message>
        <source>total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>generation</source>
        <translation>生成</translation>
    </message>
    <message>
        <source>update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/秒</translation>
    </message>
    <message>
        <source>Model FLOPs utilisation</source>
        <translation>模型算力利用率（MFU）</translation>
    </message>
    <message>
        <source>Policy loss</source>
        <translation>策略损失</translation>
    </message>
    <message>
        <source>GPU memory (GiB)</source>
        <translation>显存（GiB）</translation>
    </message>
    <message>
        <source>GPU load (%)</source>
        <translation>GPU 利用率（%）</translation>
    </message>
    <message>
        <source>Host memory (GiB)</source>
        <translation>系统内存（GiB）</translation>
    </message>
    <message>
        <source>fullest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>least busy</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>GPU power (W)</source>
        <translation>GPU 功耗（W）</translation>
    </message>
    <message>
        <source>task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>machine</source>
        <translation>整机</translation>
    </message>
    <message>
        <source>Processor (cores)</source>
        <translation>处理器（核）</translation>
    </message>
</context>
<context>
    <name>MediaTab</name>
    <message>
        <source>All steps</source>
        <translation>所有步</translation>
    </message>
    <message>
        <source>Show the rows of many steps in one table</source>
        <translation>把多个步的行放在一张表中显示</translation>
    </message>
    <message>
        <source>The newest %1 of %2 steps</source>
        <translation>最新的 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>All %1 steps</source>
        <translation>全部 %1 步</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Or hold Ctrl and turn the wheel</source>
        <translation>也可按住 Ctrl 滚动滚轮</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Fit the images into the view</source>
        <translation>缩放图片以适应窗口</translation>
    </message>
    <message>
        <source>Search rows</source>
        <translation>搜索表格</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>This run has logged no images, histograms or tables.</source>
        <translation>此实验没有记录图片、直方图或表格。</translation>
    </message>
    <message>
        <source>Or hold ⌘ and scroll</source>
        <translation>或按住 ⌘ 并滚动</translation>
    </message>
</context>
<context>
    <name>MetricsTab</name>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter metrics</source>
        <translation>筛选指标</translation>
    </message>
</context>
<context>
    <name>OverviewTab</name>
    <message>
        <source>Add chart</source>
        <translation>添加图表</translation>
    </message>
</context>
<context>
    <name>Preferences</name>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
</context>
<context>
    <name>ReasonText</name>
    <message>
        <source>Its output goes to that file, directly or through a pipe.</source>
        <translation>它的输出直接或经管道写入该文件。</translation>
    </message>
    <message>
        <source>Its output goes to a terminal, which Trainwatch never reads.</source>
        <translation>它的输出写到终端，而 Trainwatch 从不读取终端。</translation>
    </message>
    <message>
        <source>Its output goes into a pipe that leads to no file.</source>
        <translation>它的输出写入管道，而管道不通向任何文件。</translation>
    </message>
    <message>
        <source>Its output is discarded.</source>
        <translation>它的输出被丢弃了。</translation>
    </message>
    <message>
        <source>Its settings name no output folder.</source>
        <translation>它的设置中没有输出目录。</translation>
    </message>
    <message>
        <source>Its settings name the output folder %1.</source>
        <translation>它的设置指定了输出目录 %1。</translation>
    </message>
    <message>
        <source>%1 is relative to its working folder, which cannot be seen.</source>
        <translation>%1 是相对于其工作目录的路径，而工作目录不可见。</translation>
    </message>
    <message>
        <source>Its command line names no script.</source>
        <translation>它的命令行中没有脚本。</translation>
    </message>
    <message>
        <source>It has the same script, arguments and working folder as process %1, which writes a run.</source>
        <translation>它的脚本、参数和工作目录与正在写入实验的进程 %1 相同。</translation>
    </message>
    <message>
        <source>Its command line is one of the trainer %1.</source>
        <translation>它的命令行属于训练框架 %1。</translation>
    </message>
    <message>
        <source>No known trainer uses its command line.</source>
        <translation>没有已知的训练框架使用它的命令行。</translation>
    </message>
    <message>
        <source>It starts other trainings, so it is taken for a sweep. Only those trainings are tasks.</source>
        <translation>它启动了其他训练，因此被视为参数扫描。只有那些训练才是任务。</translation>
    </message>
    <message>
        <source>It descends from process %1, and so belongs to the same task.</source>
        <translation>它是进程 %1 的后代，因此属于同一个任务。</translation>
    </message>
    <message>
        <source>It is a worker of Ray, and Ray&apos;s logs name process %1 as its driver.</source>
        <translation>它是 Ray 的 worker，Ray 的日志表明其 driver 是进程 %1。</translation>
    </message>
    <message>
        <source>An event file in that folder has the pid of one of its processes in its name.</source>
        <translation>该目录中有一个事件文件的名称含有它某个进程的进程号。</translation>
    </message>
    <message>
        <source>Its log names that folder.</source>
        <translation>它的日志提到了该目录。</translation>
    </message>
    <message>
        <source>Trainwatch has tied it to that folder before.</source>
        <translation>Trainwatch 之前已把它关联到该目录。</translation>
    </message>
    <message>
        <source>Only that folder fits how the task was started, and it fits no other task.</source>
        <translation>只有该目录与任务的启动方式相符，且不与其他任务相符。</translation>
    </message>
    <message>
        <source>No folder for its run was found. It may not have made one yet.</source>
        <translation>没有找到它的实验目录。它可能还没有创建。</translation>
    </message>
    <message>
        <source>%1 has event files of other processes.</source>
        <translation>%1 中有其他进程的事件文件。</translation>
    </message>
    <message>
        <source>%1 is older than the task.</source>
        <translation>%1 比该任务更早。</translation>
    </message>
    <message>
        <source>%1 stores no settings, or others than the task&apos;s.</source>
        <translation>%1 没有保存设置，或设置与该任务不同。</translation>
    </message>
    <message>
        <source>The task&apos;s log will name its folder, and has not named %1.</source>
        <translation>该任务的日志会写出它的目录，但还没有提到 %1。</translation>
    </message>
    <message>
        <source>The evidence fits several folders, or another task as well: %1.</source>
        <translation>证据与多个目录相符，或也与另一个任务相符：%1。</translation>
    </message>
    <message>
        <source>It is the only training of the batch job %1, so it stands for that job.</source>
        <translation>它是批处理作业 %1 中唯一的训练，因此代表该作业。</translation>
    </message>
    <message>
        <source>The job&apos;s log, as its scheduler names it, is used instead.</source>
        <translation>改用调度器给出的作业日志。</translation>
    </message>
    <message>
        <source>It is a fork of its parent, so no run of its own was searched for.</source>
        <translation>它是父进程的 fork，因此没有查找它自己的实验。</translation>
    </message>
    <message>
        <source>Its working folder and variables cannot be read. It belongs to %1.</source>
        <translation>无法读取它的工作目录和环境变量。它属于用户 %1。</translation>
    </message>
    <message>
        <source>%1 was searched for a run that it writes.</source>
        <translation>已在 %1 中查找它写入的实验。</translation>
    </message>
    <message>
        <source>An event file in %1 has its pid in its name.</source>
        <translation>%1 中有一个事件文件的名称含有它的进程号。</translation>
    </message>
    <message>
        <source>The run in %1 records a start that fits it.</source>
        <translation>%1 中的实验记录的启动信息与它相符。</translation>
    </message>
    <message>
        <source>Trainwatch has seen it write the run in %1 before.</source>
        <translation>Trainwatch 之前见过它写入 %1 中的实验。</translation>
    </message>
    <message>
        <source>Its folders did not answer in time.</source>
        <translation>它的目录没有及时响应。</translation>
    </message>
    <message>
        <source>That run fits another process just as well, so neither is a task.</source>
        <translation>该实验与另一个进程同样相符，因此两者都不算任务。</translation>
    </message>
    <message>
        <source>It ended while it was being read.</source>
        <translation>它在读取过程中结束了。</translation>
    </message>
    <message>
        <source>Where its output goes cannot be seen. It may be another user&apos;s, or a deleted file.</source>
        <translation>看不到它的输出去向。可能属于其他用户，或是已删除的文件。</translation>
    </message>
    <message>
        <source>Its configuration at the start is unknown, so only event files can tie it.</source>
        <translation>它启动时的配置未知，因此只能靠事件文件来关联。</translation>
    </message>
    <message>
        <source>It has the same arguments, folder and variables as process %1.</source>
        <translation>它的参数、目录和环境变量与进程 %1 相同。</translation>
    </message>
    <message>
        <source>It has a file of that run open for writing.</source>
        <translation>它以写入方式打开了该实验的一个文件。</translation>
    </message>
    <message>
        <source>Its log and that folder record the same times for an evaluation.</source>
        <translation>它的日志与该目录记录的某次评估耗时相同。</translation>
    </message>
    <message>
        <source>This is a guess: that folder lies near the job, is being written, and fits no other job.</source>
        <translation>这是推测：该目录位于此程序附近，正在被写入，且与其他程序都不相符。</translation>
    </message>
    <message>
        <source>%1 is a logger&apos;s, and the job has none of its files open.</source>
        <translation>%1 属于某个记录器，而此程序没有打开其中任何文件。</translation>
    </message>
    <message>
        <source>%1 records other figures than the job prints.</source>
        <translation>%1 记录的数值与此程序输出的不同。</translation>
    </message>
    <message>
        <source>%1 has a new checkpoint that is larger than all that the job has written.</source>
        <translation>%1 中有一个新检查点，比此程序写过的全部数据还大。</translation>
    </message>
    <message>
        <source>It launches an unknown script, and is a task only once a rank is seen to train.</source>
        <translation>它启动的是未知脚本，只有发现某个 rank 在训练时才算任务。</translation>
    </message>
    <message>
        <source>It is not seen to have loaded PyTorch, JAX, TensorFlow or another such framework.</source>
        <translation>未发现它加载了 PyTorch、JAX、TensorFlow 或其他此类框架。</translation>
    </message>
    <message>
        <source>It runs tests.</source>
        <translation>它在运行测试。</translation>
    </message>
    <message>
        <source>It has the thread that PyTorch starts for a backward pass.</source>
        <translation>它有 PyTorch 为反向传播启动的线程。</translation>
    </message>
    <message>
        <source>Its log has repeated lines with a loss.</source>
        <translation>它的日志中反复出现含损失的行。</translation>
    </message>
    <message>
        <source>It writes the run in %1.</source>
        <translation>它在写入 %1 中的实验。</translation>
    </message>
    <message>
        <source>Trainwatch has seen it train before.</source>
        <translation>Trainwatch 之前见过它在训练。</translation>
    </message>
    <message>
        <source>It has loaded a framework, but shows no backward pass, losses or checkpoint.</source>
        <translation>它加载了框架，但未见反向传播、损失或检查点。</translation>
    </message>
    <message>
        <source>It is a notebook&apos;s kernel, which is a task only while its run advances.</source>
        <translation>它是 Notebook 的内核，只有在其实验有进展时才算任务。</translation>
    </message>
    <message>
        <source>It belongs to the job of process %1.</source>
        <translation>它属于进程 %1 的程序。</translation>
    </message>
    <message>
        <source>You have chosen to watch it.</source>
        <translation>你已选择监视它。</translation>
    </message>
    <message>
        <source>It runs no Python script, so no event file with its pid was searched for.</source>
        <translation>它运行的不是 Python 脚本，因此未查找带有其 pid 的事件文件。</translation>
    </message>
    <message>
        <source>No event file with its pid was found.</source>
        <translation>未找到带有其 pid 的事件文件。</translation>
    </message>
    <message>
        <source>You have attached that log to it.</source>
        <translation>你已为它关联该日志。</translation>
    </message>
    <message>
        <source>You have attached that folder to it.</source>
        <translation>你已为它关联该目录。</translation>
    </message>
    <message>
        <source>It is interactive, so what it prints to its terminal is not copied.</source>
        <translation>它是交互式的，因此不复制它在终端里的输出。</translation>
    </message>
    <message>
        <source>Next time, start it in tmux, or add `2&gt;&amp;1 | tee train.log` to the command.</source>
        <translation>下次请在 tmux 中启动，或在命令后加上 `2&gt;&amp;1 | tee train.log`。</translation>
    </message>
    <message>
        <source>Its output goes to a terminal, but no tmux server of yours shows that terminal.</source>
        <translation>它的输出写到终端，但该终端不属于你的任何 tmux 服务。</translation>
    </message>
    <message>
        <source>Its tmux pane is not copied, because other programs may print there too.</source>
        <translation>未复制它的 tmux 窗格，因为其他程序也可能向那里输出。</translation>
    </message>
    <message>
        <source>The copy of its tmux pane could not be stored.</source>
        <translation>无法保存它的 tmux 窗格的副本。</translation>
    </message>
    <message>
        <source>Its output goes to a tmux pane. That file is Trainwatch&apos;s copy of it.</source>
        <translation>它的输出写到 tmux 窗格。该文件是 Trainwatch 保存的副本。</translation>
    </message>
    <message>
        <source>Another program prints to that pane too. Nothing is copied while that one writes.</source>
        <translation>另一个程序也向该窗格输出。该程序写入期间不会复制任何内容。</translation>
    </message>
    <message>
        <source>Its log shows training, but another job prints to the same file.</source>
        <translation>它的日志显示正在训练，但另一个任务也输出到同一个文件。</translation>
    </message>
    <message>
        <source>Its progress bar is cleared at regular steps, as the Trainer&apos;s is when it logs.</source>
        <translation>它的进度条每隔固定步数被清除一次，与 Trainer 记录日志时的表现一致。</translation>
    </message>
    <message>
        <source>This is a guess: that run began after the job, records its program, and fits no other job.</source>
        <translation>这只是推测：该实验在此任务启动后开始，记录的程序与它相同，且不符合其他任务。</translation>
    </message>
    <message>
        <source>Next time, add `&gt; train.log 2&gt;&amp;1` to the command.</source>
        <translation>下次可在命令后加上 `&gt; train.log 2&gt;&amp;1`。</translation>
    </message>
</context>
<context>
    <name>Report</name>
    <message>
        <source># %1: %2</source>
        <translation># %1：%2</translation>
    </message>
    <message>
        <source>- %1: %2</source>
        <translation>- %1：%2</translation>
    </message>
    <message>
        <source>Trainer</source>
        <translation>训练框架</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Eval loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Last wrote at</source>
        <translation>最后写入于</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Cause: %1</source>
        <translation>原因：%1</translation>
    </message>
    <message>
        <source>Line %1 of %2:</source>
        <translation>%2 第 %1 行：</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Versions and settings</source>
        <translation>版本与设置</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>In your code: %1</source>
        <translation>你的代码：%1</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>ResultsMaker</name>
    <message>
        <source>Seeds</source>
        <translation>种子数</translation>
    </message>
    <message>
        <source>baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>diverged at step %1</source>
        <translation>在第 %1 步发散</translation>
    </message>
    <message>
        <source>diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>best run, at step %1</source>
        <translation>最佳实验，第 %1 步</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Winner</source>
        <translation>胜出</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1/%2</translation>
    </message>
    <message>
        <source>The others are filtered out.</source>
        <translation>其余实验已被筛除。</translation>
    </message>
    <message>
        <source>The mean of %1 seeds, which lie from %2 to %3</source>
        <translation>%1 个种子的平均值，范围为 %2 至 %3</translation>
    </message>
    <message>
        <source>At step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>All the seeds together</source>
        <translation>所有种子合计</translation>
    </message>
    <message>
        <source>various</source>
        <translation>不一</translation>
    </message>
    <message>
        <source>Best %1</source>
        <translation>最佳%1</translation>
    </message>
    <message>
        <source>Latest %1</source>
        <translation>最新%1</translation>
    </message>
    <message>
        <source>vs winner</source>
        <translation>与胜者之差</translation>
    </message>
    <message>
        <source>vs leader</source>
        <translation>与领先者之差</translation>
    </message>
    <message>
        <source>ended at step %1</source>
        <translation>结束于第 %1 步</translation>
    </message>
    <message>
        <source>Runs that diverged or ended early are left out of the means.</source>
        <translation>发散或提前结束的实验不计入均值。</translation>
    </message>
</context>
<context>
    <name>ResultsTab</name>
    <message>
        <source>%1 (best %2)</source>
        <translation>%1（最佳 %2）</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>profiler trace</source>
        <translation>性能分析记录</translation>
    </message>
    <message>
        <source>predictions</source>
        <translation>预测结果</translation>
    </message>
    <message>
        <source>predictions on %1</source>
        <translation>%1 的预测结果</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Written</source>
        <translation>写入时间</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Scores</source>
        <translation>评测分数</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Open the traces&apos; folder in TensorBoard</source>
        <translation>在 TensorBoard 中打开性能分析记录所在目录</translation>
    </message>
    <message>
        <source>No evaluation results yet. Scores, prediction files and profiler traces are listed here.</source>
        <translation>还没有评测结果。评测分数、预测文件和性能分析记录会列在这里。</translation>
    </message>
</context>
<context>
    <name>ResumeNote</name>
    <message>
        <source>No command is known to resume this run.</source>
        <translation>没有已知可用的续训命令。</translation>
    </message>
    <message>
        <source>The command that started this run is not known.</source>
        <translation>不知道此实验的启动命令。</translation>
    </message>
    <message>
        <source>This run had several ranks, and the command that started them is not known.</source>
        <translation>此实验有多个 rank，但不知道启动它们的命令。</translation>
    </message>
    <message>
        <source>Its configuration file may have changed since the launch, so check that first.</source>
        <translation>配置文件在启动后可能已被修改，请先核对。</translation>
    </message>
    <message>
        <source>The script does not take the Trainer&apos;s flags.</source>
        <translation>该脚本不接受 Trainer 的命令行参数。</translation>
    </message>
    <message>
        <source>Whether the script acts on --resume_from_checkpoint could not be told from its text.</source>
        <translation>无法从脚本内容判断 --resume_from_checkpoint 是否生效。</translation>
    </message>
    <message>
        <source>The script does not pass --resume_from_checkpoint to train(), so it could start again from step 0.</source>
        <translation>该脚本没有把 --resume_from_checkpoint 传给 train()，可能会从第 0 步重新开始。</translation>
    </message>
    <message>
        <source>TRL&apos;s version is not known, and older ones start again from step 0.</source>
        <translation>不知道 TRL 的版本，而旧版本会从第 0 步重新开始。</translation>
    </message>
    <message>
        <source>This version of TRL ignores --resume_from_checkpoint, and would start again from step 0.</source>
        <translation>此版本的 TRL 会忽略 --resume_from_checkpoint，从第 0 步重新开始。</translation>
    </message>
    <message>
        <source>The trainer cannot resume this kind of training.</source>
        <translation>训练框架不支持这类训练的断点续训。</translation>
    </message>
    <message>
        <source>The trainer loads only the checkpoint that latest_checkpointed_iteration.txt names.</source>
        <translation>训练框架只加载 latest_checkpointed_iteration.txt 所指的检查点。</translation>
    </message>
    <message>
        <source>Give the trainer this checkpoint&apos;s path.</source>
        <translation>请把此检查点的路径传给训练框架。</translation>
    </message>
    <message>
        <source>Start it as before with {BY_HAND}, where PATH is this checkpoint&apos;s path.</source>
        <translation>请照原样启动并加上 {BY_HAND}，其中 PATH 是此检查点的路径。</translation>
    </message>
    <message>
        <source>Make the script call trainer.train(resume_from_checkpoint=PATH), where PATH is this checkpoint&apos;s path.</source>
        <translation>请在脚本中调用 trainer.train(resume_from_checkpoint=PATH)，其中 PATH 是此检查点的路径。</translation>
    </message>
    <message>
        <source>With TRL 1.14.1 or later, add --resume_from_checkpoint and this checkpoint&apos;s path.</source>
        <translation>请使用 TRL 1.14.1 或更高版本，并加上 --resume_from_checkpoint 和此检查点的路径。</translation>
    </message>
    <message>
        <source>Write {STEP} into that file first.</source>
        <translation>请先把该文件的内容改为 {STEP}。</translation>
    </message>
    <message>
        <source>In its configuration, switch auto_resume off, and give load_ckpt_info this checkpoint&apos;s path.</source>
        <translation>请在配置中关闭 auto_resume，并把此检查点的路径填入 load_ckpt_info。</translation>
    </message>
    <message>
        <source>Start a new run from this checkpoint&apos;s weights, in another output folder so that this one is kept.</source>
        <translation>请用此检查点的权重开始新的实验，并换一个输出目录，以免覆盖当前目录。</translation>
    </message>
    <message>
        <source>Start it as before with {BY_HAND}.</source>
        <translation>请照原样启动并加上 {BY_HAND}。</translation>
    </message>
    <message>
        <source>Make the script call trainer.fit(ckpt_path=PATH), where PATH is this checkpoint&apos;s path.</source>
        <translation>请在脚本中调用 trainer.fit(ckpt_path=PATH)，其中 PATH 是此检查点的路径。</translation>
    </message>
    <message>
        <source>Start it as before with resume_if_exists switched on. It then resumes from the checkpoint whose name ends in -last.</source>
        <translation>请开启 resume_if_exists 后照原样启动，它会从名称以 -last 结尾的检查点继续训练。</translation>
    </message>
    <message>
        <source>The trainer resumes only from its newest checkpoint.</source>
        <translation>该训练框架只能从最新的检查点继续训练。</translation>
    </message>
    <message>
        <source>Write this checkpoint&apos;s name into the file called latest beside it, and start it as before with {BY_HAND}.</source>
        <translation>请把此检查点的名称写入它旁边名为 latest 的文件，然后照原样启动并加上 {BY_HAND}。</translation>
    </message>
    <message>
        <source>Start it as before with auto_resume switched on. It then resumes from its newest checkpoint.</source>
        <translation>请开启 auto_resume 后照原样启动，它会从最新的检查点继续训练。</translation>
    </message>
</context>
<context>
    <name>SheetMaker</name>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Eval reward</source>
        <translation>验证奖励</translation>
    </message>
    <message>
        <source>Reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>Eval loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Eval accuracy</source>
        <translation>验证准确率</translation>
    </message>
    <message>
        <source>Eval reward accuracy</source>
        <translation>验证奖励准确率</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>latest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>at step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>by step %1</source>
        <translation>截至第 %1 步</translation>
    </message>
    <message>
        <source>vs baseline</source>
        <translation>相对基线</translation>
    </message>
    <message>
        <source>GPU hours</source>
        <translation>GPU 小时</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
</context>
<context>
    <name>SystemTab</name>
    <message>
        <source>Ranks</source>
        <translation>各 rank</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>Host memory %1 of %2</source>
        <translation>系统内存 %1 / %2</translation>
    </message>
    <message>
        <source>%1 free on disk</source>
        <translation>磁盘剩余 %1</translation>
    </message>
    <message>
        <source>No GPU or NPU found</source>
        <translation>未发现 GPU 或 NPU</translation>
    </message>
    <message>
        <source>Looking for GPUs…</source>
        <translation>正在查找 GPU…</translation>
    </message>
    <message>
        <source>The job has no nodes yet. These figures are not its own.</source>
        <translation>作业尚未分配节点，这里显示的不是它的数据。</translation>
    </message>
    <message>
        <source>The job runs on %1, whose figures these are not. Add a node as a host to see its GPUs.</source>
        <translation>作业运行在 %1 上，这里显示的不是那里的数据。把节点添加为主机即可查看其 GPU。</translation>
    </message>
    <message>
        <source>The task&apos;s processes have ended.</source>
        <translation>任务的进程已结束。</translation>
    </message>
    <message>
        <source>No process of this run was found on this machine. It may be training on another one, whose figures these are not.</source>
        <translation>本机上未找到该实验的进程。它可能在另一台机器上训练，而这里显示的是本机的数据。</translation>
    </message>
    <message>
        <source>This run has no live task. The figures are those of this machine now.</source>
        <translation>该实验没有运行中的任务。这里显示的是本机当前的数据。</translation>
    </message>
    <message>
        <source>The figures below are from %1.</source>
        <translation>以下数据读取于 %1。</translation>
    </message>
    <message>
        <source>Copy stack-dump command</source>
        <translation>复制堆栈转储命令</translation>
    </message>
    <message>
        <source>Shows where each rank is in its Python code. It needs py-spy, and usually sudo.</source>
        <translation>查看各 rank 正在执行的 Python 代码。需要 py-spy，通常还需要 sudo。</translation>
    </message>
    <message>
        <source>“Probably” means that the driver names no process that can be seen from here, as is usual in a container. The holder is then judged from %1.</source>
        <translation>“可能是”表示驱动给出的进程在这里看不到（容器中常见），此时根据 %1 推断占用者。</translation>
    </message>
</context>
<context>
    <name>Tabs</name>
    <message>
        <source>&amp;Arguments</source>
        <translation>训练参数(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Health</source>
        <translation>健康状况(&amp;H)</translation>
    </message>
    <message>
        <source>S&amp;ystem</source>
        <translation>系统(&amp;Y)</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>训练参数</translation>
    </message>
    <message>
        <source>Key charts</source>
        <translation>关键图表</translation>
    </message>
    <message>
        <source>All charts</source>
        <translation>全部图表</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Health</source>
        <translation>健康状况</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>机器</translation>
    </message>
    <message>
        <source>&amp;Charts</source>
        <translation>图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Outputs</source>
        <translation>输出(&amp;O)</translation>
    </message>
    <message>
        <source>Texts</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
</context>
<context>
    <name>TextsTab</name>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>The text is cut here. trainwatch-cli status --json gives all of it.</source>
        <translation>文本在此截断。trainwatch-cli status --json 可输出全文。</translation>
    </message>
    <message>
        <source>The chosen text</source>
        <translation>所选文本</translation>
    </message>
    <message>
        <source>Texts</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>This run has logged no text. Its hyperparameters, if any, are under Arguments.</source>
        <translation>此实验没有记录文本。如有超参数，请见“训练参数”页。</translation>
    </message>
    <message>
        <source>Trainwatch does not read Parquet files. These are in %1:</source>
        <translation>Trainwatch 不读取 Parquet 文件。以下文件位于 %1：</translation>
    </message>
    <message>
        <source>Search completions</source>
        <translation>搜索回答</translation>
    </message>
</context>
<context>
    <name>TimeBar</name>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>validation</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>saving</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>start-up</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>lost to restarts</source>
        <translation>重启损失</translation>
    </message>
    <message>
        <source>down</source>
        <translation>停机</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
</context>
<context>
    <name>Tr</name>
    <message>
        <source>No process %1 can be seen. It may have ended, or run on another host.</source>
        <translation>看不到进程 %1。它可能已经结束，或在另一台主机上运行。</translation>
    </message>
    <message>
        <source>Process %1 is not part of a task.</source>
        <translation>进程 %1 不属于任何任务。</translation>
    </message>
    <message>
        <source>Process %1 is a task.</source>
        <translation>进程 %1 是一个任务。</translation>
    </message>
    <message>
        <source>Process %1 is part of the task %2.</source>
        <translation>进程 %1 属于任务 %2。</translation>
    </message>
    <message>
        <source>The task is tied to no folder.</source>
        <translation>该任务没有关联到任何目录。</translation>
    </message>
    <message>
        <source>The task&apos;s folder is %1.</source>
        <translation>该任务的目录是 %1。</translation>
    </message>
    <message>
        <source>The task has no log.</source>
        <translation>该任务没有日志。</translation>
    </message>
    <message>
        <source>The task&apos;s log is %1.</source>
        <translation>该任务的日志是 %1。</translation>
    </message>
    <message>
        <source>%1 is reachable again.</source>
        <translation>%1 已恢复连接。</translation>
    </message>
    <message>
        <source>The output could not be written.</source>
        <translation>无法写入输出。</translation>
    </message>
    <message>
        <source>list the training jobs that are running or queued</source>
        <translation>列出运行中或排队中的训练任务</translation>
    </message>
    <message>
        <source>list the runs under a folder</source>
        <translation>列出目录下的实验</translation>
    </message>
    <message>
        <source>describe one run</source>
        <translation>显示一个实验的全部情况</translation>
    </message>
    <message>
        <source>print every point</source>
        <translation>输出所有数据点</translation>
    </message>
    <message>
        <source>print the log, with progress bars folded</source>
        <translation>输出日志，进度条已折叠</translation>
    </message>
    <message>
        <source>end exactly that task</source>
        <translation>只停止这一个任务</translation>
    </message>
    <message>
        <source>return when the run ends, and send notifications meanwhile</source>
        <translation>等待实验结束，期间发送通知</translation>
    </message>
    <message>
        <source>print a report on the run in Markdown</source>
        <translation>输出 Markdown 格式的报告</translation>
    </message>
    <message>
        <source>print the settings that differ, and the results</source>
        <translation>对比不同的设置和结果</translation>
    </message>
    <message>
        <source>--grep takes a regular expression: %1</source>
        <translation>--grep 需要一个正则表达式：%1</translation>
    </message>
    <message>
        <source>--ray takes the address of a dashboard, such as http://head:8265.</source>
        <translation>--ray 需要仪表板的地址，如 http://head:8265。</translation>
    </message>
    <message>
        <source>only your own jobs</source>
        <translation>只列出自己的任务</translation>
    </message>
    <message>
        <source>say why that process is or is not a task</source>
        <translation>说明该进程为什么是或不是任务</translation>
    </message>
    <message>
        <source>again on each change</source>
        <translation>每次变化时重新输出</translation>
    </message>
    <message>
        <source>only this tag; may be repeated</source>
        <translation>只输出这个标签，可多次指定</translation>
    </message>
    <message>
        <source>print CSV</source>
        <translation>输出 CSV</translation>
    </message>
    <message>
        <source>only the last N lines</source>
        <translation>只输出最后 N 行</translation>
    </message>
    <message>
        <source>go on printing as the log grows</source>
        <translation>随日志增长持续输出</translation>
    </message>
    <message>
        <source>only the lines that match, with their numbers</source>
        <translation>只输出匹配的行及其行号</translation>
    </message>
    <message>
        <source>do not ask first</source>
        <translation>不先询问</translation>
    </message>
    <message>
        <source>first wait for the next checkpoint</source>
        <translation>等下一个检查点保存完再停止</translation>
    </message>
    <message>
        <source>give up after S seconds</source>
        <translation>S 秒后放弃等待</translation>
    </message>
    <message>
        <source>stop the run on such a finding, as zero_loss,non_finite</source>
        <translation>发现这些问题时停止实验，如 zero_loss,non_finite</translation>
    </message>
    <message>
        <source>print JSON</source>
        <translation>输出 JSON</translation>
    </message>
    <message>
        <source>look there, not on this machine</source>
        <translation>查看该主机，而不是本机</translation>
    </message>
    <message>
        <source>ask this Ray dashboard, with the token in RAY_AUTH_TOKEN</source>
        <translation>查询该 Ray 仪表板，令牌取自 RAY_AUTH_TOKEN</translation>
    </message>
    <message>
        <source>the run&apos;s console log, if it is kept elsewhere</source>
        <translation>存放在别处的控制台日志</translation>
    </message>
    <message>
        <source>call a live run stalled after S seconds without a step</source>
        <translation>超过 S 秒没有新的步数即视为卡住</translation>
    </message>
    <message>
        <source>COMMAND [OPTIONS]</source>
        <translation>命令 [选项]</translation>
    </message>
    <message>
        <source>RUN is a run&apos;s folder, its logging folder, an event file, a log file, a pid,
slurm:JOBID or ray:JOBID. HOST:RUN is one on another host.
HOST is an SSH alias or user@host, docker/NAME or podman/NAME, or ALIAS/docker/NAME.</source>
        <translation>RUN 可以是实验目录、其日志目录、事件文件、日志文件、进程号、
slurm:JOBID 或 ray:JOBID。HOST:RUN 表示另一台主机上的实验。
HOST 可以是 SSH 别名、user@host、docker/NAME、podman/NAME 或 ALIAS/docker/NAME。</translation>
    </message>
    <message>
        <source>A heterogeneous job is stopped only as a whole. Name it as slurm:%1.</source>
        <translation>异构作业只能整体停止。请写作 slurm:%1。</translation>
    </message>
    <message numerus="yes">
        <source>(%n more set aside: see --csv or --json)</source>
        <translation>
            <numerusform>（另有 %n 个被取代的点：见 --csv 或 --json）</numerusform>
        </translation>
    </message>
    <message>
        <source>No metrics have been logged.</source>
        <translation>尚未记录任何指标。</translation>
    </message>
    <message>
        <source>%1 has no tag &quot;%2&quot;.</source>
        <translation>%1 中没有标签“%2”。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Trainer</source>
        <translation>训练框架</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>训练速度</translation>
    </message>
    <message>
        <source>Time left</source>
        <translation>剩余时间</translation>
    </message>
    <message>
        <source>Updated</source>
        <translation>最近更新</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Resume from</source>
        <translation>续训检查点</translation>
    </message>
    <message>
        <source>Resume with</source>
        <translation>续训命令</translation>
    </message>
    <message>
        <source>METRIC</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>LAST</source>
        <translation>最新值</translation>
    </message>
    <message>
        <source>STEP</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>MIN</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>MAX</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>POINTS</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>This task belongs to %1.</source>
        <translation>该任务属于 %1。</translation>
    </message>
    <message>
        <source>A checkpoint is being written, and stopping now would spoil it. See --after-checkpoint.</source>
        <translation>正在写入检查点，现在停止会损坏它。参见 --after-checkpoint。</translation>
    </message>
    <message>
        <source>Nothing was stopped: there is no terminal to ask on. Add --yes to cancel this job.</source>
        <translation>没有停止任何任务：没有可供确认的终端。加上 --yes 即可取消这个作业。</translation>
    </message>
    <message>
        <source>Nothing was stopped: there is no terminal to ask on. Add --yes to stop these processes.</source>
        <translation>未停止任何进程：没有可供确认的终端。加上 --yes 即可停止这些进程。</translation>
    </message>
    <message>
        <source>Cancel this whole job after the next checkpoint? [y/N]</source>
        <translation>在下一个检查点之后取消整个作业？[y/N]</translation>
    </message>
    <message>
        <source>Stopping saves no checkpoint. Cancel this whole job? [y/N]</source>
        <translation>停止时不会保存检查点。取消整个作业？[y/N]</translation>
    </message>
    <message>
        <source>Stop these processes after the next checkpoint? [y/N]</source>
        <translation>要在下一个检查点保存后停止这些进程吗？[y/N]</translation>
    </message>
    <message>
        <source>Only a trainer that saves on SIGTERM saves now. Stop these processes? [y/N]</source>
        <translation>只有收到 SIGTERM 时会保存的训练框架才会保存检查点。要停止这些进程吗？[y/N]</translation>
    </message>
    <message>
        <source>Nothing was stopped.</source>
        <translation>未停止任何进程。</translation>
    </message>
    <message>
        <source>No task is known to write %1, so nothing was stopped. See trainwatch-cli tasks.</source>
        <translation>没有找到正在写入 %1 的任务，因此没有停止任何进程。请查看 trainwatch-cli tasks。</translation>
    </message>
    <message>
        <source>Several tasks write %1, so nothing was stopped. Name one by its pid: %2.</source>
        <translation>有多个任务在写 %1，因此未停止任何任务。请用 pid 指定其中一个：%2。</translation>
    </message>
    <message>
        <source>Waiting for the next checkpoint. Ctrl-C leaves the task running.</source>
        <translation>正在等待下一个检查点。按 Ctrl-C 退出，任务将继续运行。</translation>
    </message>
    <message>
        <source>The task ended before its next checkpoint, so nothing was stopped.</source>
        <translation>任务在下一个检查点之前已结束，因此没有停止任何进程。</translation>
    </message>
    <message>
        <source>Stopped. The job has ended.</source>
        <translation>已停止，作业已结束。</translation>
    </message>
    <message>
        <source>Stopped. No process of this task is left.</source>
        <translation>已停止，该任务的进程已全部退出。</translation>
    </message>
    <message>
        <source>%1 holds several runs. Name one of them:</source>
        <translation>%1 中有多个实验，请指定其中一个：</translation>
    </message>
    <message>
        <source>%1: %2 at step %3.</source>
        <translation>%1：%2，步数 %3。</translation>
    </message>
    <message>
        <source>%1: still %2 at step %3 when the time ran out.</source>
        <translation>%1：等待超时，状态仍为%2，步数 %3。</translation>
    </message>
    <message>
        <source>%1: %2, with no step in sight.</source>
        <translation>%1：%2，未见任何训练步。</translation>
    </message>
    <message>
        <source>%1: still %2 when the time ran out.</source>
        <translation>%1：等待超时，状态仍为%2。</translation>
    </message>
    <message>
        <source>%1: its host was not answering when the time ran out.</source>
        <translation>%1：等待超时，此时其所在主机没有响应。</translation>
    </message>
    <message>
        <source>The guard found %1 in new points, and is stopping the task.</source>
        <translation>保护功能在新的数据点中发现 %1，正在停止任务。</translation>
    </message>
    <message>
        <source>Usage: %1 %2</source>
        <translation>用法：%1 %2</translation>
    </message>
    <message>
        <source>No command was given.</source>
        <translation>未指定命令。</translation>
    </message>
    <message>
        <source>There is no command &quot;%1&quot;.</source>
        <translation>没有“%1”这个命令。</translation>
    </message>
    <message>
        <source>%1 takes no run or folder.</source>
        <translation>%1 不接受实验或目录。</translation>
    </message>
    <message>
        <source>%1 takes some runs, or a folder of runs.</source>
        <translation>%1 需要若干个实验，或一个包含实验的目录。</translation>
    </message>
    <message>
        <source>%1 takes one run or folder.</source>
        <translation>%1 需要一个实验或目录。</translation>
    </message>
    <message>
        <source>%1 has no option --%2.</source>
        <translation>%1 没有 --%2 选项。</translation>
    </message>
    <message>
        <source>Choose one of --%1 and --%2.</source>
        <translation>--%1 和 --%2 只能选一个。</translation>
    </message>
    <message>
        <source>--%1 cannot be &quot;%2&quot;. It takes: %3</source>
        <translation>--%1 不能是“%2”。可用的值：%3</translation>
    </message>
    <message>
        <source>--%1 takes a whole number from 0 up.</source>
        <translation>--%1 需要一个非负整数。</translation>
    </message>
    <message>
        <source>--%1 takes a number of seconds.</source>
        <translation>--%1 需要一个秒数。</translation>
    </message>
    <message>
        <source>the language, for this start</source>
        <translation>本次启动的语言</translation>
    </message>
    <message>
        <source>print diagnostic messages to standard error</source>
        <translation>向标准错误输出诊断信息</translation>
    </message>
    <message>
        <source>print this help</source>
        <translation>显示本帮助</translation>
    </message>
    <message>
        <source>print the version and the licences</source>
        <translation>显示版本和许可证</translation>
    </message>
    <message>
        <source>See %1 --help.</source>
        <translation>请参阅 %1 --help。</translation>
    </message>
    <message>
        <source>--size takes a width and a height, such as 1440x900.</source>
        <translation>--size 需要宽度和高度，如 1440x900。</translation>
    </message>
    <message>
        <source>replay a recorded run</source>
        <translation>回放一个录制好的实验</translation>
    </message>
    <message>
        <source>compare the runs that are given</source>
        <translation>对比所给的实验</translation>
    </message>
    <message>
        <source>do not hand the runs to a window that is open</source>
        <translation>不把实验交给已打开的窗口</translation>
    </message>
    <message>
        <source>the theme, for this start</source>
        <translation>本次启动的主题</translation>
    </message>
    <message>
        <source>save a picture of the window and exit</source>
        <translation>保存窗口截图后退出</translation>
    </message>
    <message>
        <source>the window&apos;s size, such as 1440x900</source>
        <translation>窗口大小，如 1440x900</translation>
    </message>
    <message>
        <source>the tab to show</source>
        <translation>要显示的标签页</translation>
    </message>
    <message>
        <source>[RUN-OR-FOLDER...] [OPTIONS]</source>
        <translation>[实验或目录...] [选项]</translation>
    </message>
    <message>
        <source>The tabs are: %1</source>
        <translation>标签页有：%1</translation>
    </message>
    <message>
        <source>There is no display to open a window on.
Add --screenshot FILE.png for a picture of it, or use trainwatch-cli.</source>
        <translation>没有可用于打开窗口的显示器。
可加上 --screenshot FILE.png 保存窗口截图，或改用 trainwatch-cli。</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>during evaluation</source>
        <translation>评估期间</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>Ranks %1 reported the same.</source>
        <translation>rank %1 报告了相同的错误。</translation>
    </message>
    <message>
        <source>Other errors, from rank %1, are taken to be its fallout.</source>
        <translation>来自 rank %1 的其他错误被视为连带错误。</translation>
    </message>
    <message>
        <source>The hang began %1 before this line.</source>
        <translation>在此行之前约 %1就已卡住。</translation>
    </message>
    <message>
        <source>Suspect rank %1, which did not report it.</source>
        <translation>rank %1 没有报告该错误，值得怀疑。</translation>
    </message>
    <message>
        <source>All steps are in the checkpoint of step %1.</source>
        <translation>所有进度都已保存在第 %1 步的检查点中。</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 步</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 步</translation>
    </message>
    <message>
        <source>%1 (about %2)</source>
        <translation>%1（约 %2）</translation>
    </message>
    <message>
        <source>The last good checkpoint is of step %1. A restart loses %2.</source>
        <translation>最近的完好检查点在第 %1 步，重启将损失 %2。</translation>
    </message>
    <message>
        <source>No good checkpoint is in sight. A restart loses %1.</source>
        <translation>未找到完好的检查点，重启将损失 %1。</translation>
    </message>
    <message>
        <source>Steps are advancing, but no task of this run is in sight. It may run on another machine.</source>
        <translation>步数仍在增加，但本机看不到该实验的任务。它可能运行在其他机器上。</translation>
    </message>
    <message>
        <source>A process is writing its files, but is not known as a task, so it cannot be stopped from here.</source>
        <translation>有进程正在写它的文件，但未被识别为任务，因此无法从这里停止。</translation>
    </message>
    <message>
        <source>No task of this run is in sight, and nothing says that it has ended. It may run on another machine, or as a process that is not recognised.</source>
        <translation>看不到该实验的任务，也没有迹象表明它已结束。它可能在另一台机器上运行，或是一个未被识别的进程。</translation>
    </message>
    <message>
        <source>It left training before its last step, as it does when it is asked to end and saves first.</source>
        <translation>它在最后一步之前退出了训练：收到结束信号并先保存时就会这样。</translation>
    </message>
    <message>
        <source>It reached its last step, but its last checkpoint was not completed.</source>
        <translation>它到达了最后一步，但最后一个检查点没有写完。</translation>
    </message>
    <message>
        <source>Stopped from Trainwatch.</source>
        <translation>已通过 Trainwatch 停止。</translation>
    </message>
    <message>
        <source>Stopped by Trainwatch&apos;s guard, which found: %1</source>
        <translation>已被 Trainwatch 的保护功能停止，原因：%1</translation>
    </message>
    <message>
        <source>Log line %1: %2</source>
        <translation>日志第 %1 行：%2</translation>
    </message>
    <message>
        <source>Its log, which has since been replaced, said: %1</source>
        <translation>它的日志已被覆盖，此前记录的是：%1</translation>
    </message>
    <message>
        <source>Its own record says: %1</source>
        <translation>它自己的记录显示：%1</translation>
    </message>
    <message>
        <source>Its heartbeat is fresh. Its record names no process, so it cannot be stopped from here.</source>
        <translation>心跳正常。它的记录中没有进程信息，因此无法在这里停止。</translation>
    </message>
    <message>
        <source>Training was cut short by an error or by Ctrl-C, and no log says which.</source>
        <translation>训练因出错或 Ctrl-C 提前结束，没有日志说明是哪一种。</translation>
    </message>
    <message>
        <source>Ended, cause unknown: no process is left, and nothing says why.</source>
        <translation>已结束，原因不明：进程已不存在，也没有任何记录说明原因。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 天 %2 小时</translation>
    </message>
    <message>
        <source>%1 steps/s</source>
        <translation>%1 步/秒</translation>
    </message>
    <message>
        <source>%1 s/step</source>
        <translation>%1 秒/步</translation>
    </message>
    <message>
        <source>MMM d, HH:mm</source>
        <extracomment>A Qt date format.</extracomment>
        <translation>M月d日 HH:mm</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>%1: permission denied.</source>
        <translation>%1：没有访问权限。</translation>
    </message>
    <message>
        <source>%1 is not a regular file, so it is not read.</source>
        <translation>%1 不是普通文件，不予读取。</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MiB, so it is not read.</source>
        <translation>%1 超过 %2 MiB 的上限，不予读取。</translation>
    </message>
    <message>
        <source>%1 is damaged at byte %2: %3 bytes were skipped.</source>
        <translation>%1 在第 %2 字节处损坏，已跳过 %3 字节。</translation>
    </message>
    <message>
        <source>%1 is damaged from byte %2 to its end, or that part has not arrived yet.</source>
        <translation>%1 从第 %2 字节到末尾已损坏，或这部分数据尚未写入。</translation>
    </message>
    <message>
        <source>%1 has further damage (places: %2).</source>
        <translation>%1 另有 %2 处损坏。</translation>
    </message>
    <message>
        <source>%1 holds no valid TensorBoard record.</source>
        <translation>%1 中没有有效的 TensorBoard 记录。</translation>
    </message>
    <message>
        <source>%1: the record at byte %2 is larger than %3 MiB and was skipped.</source>
        <translation>%1：第 %2 字节处的记录超过 %3 MiB，已跳过。</translation>
    </message>
    <message>
        <source>%1: the record at byte %2 is not a TensorBoard event (records skipped: %3).</source>
        <translation>%1：第 %2 字节处的记录不是 TensorBoard 事件（共跳过 %3 条）。</translation>
    </message>
    <message>
        <source>%1: the compressed data is damaged; what came before the damage is shown.</source>
        <translation>%1：压缩数据已损坏，仅显示损坏之前的内容。</translation>
    </message>
    <message>
        <source>%1: the compressed data ends early. The file was cut, or is still being written.</source>
        <translation>%1：压缩数据不完整。文件被截断，或仍在写入。</translation>
    </message>
    <message>
        <source>%1 expands to more than %2 MiB; the rest is not read. Unpack it to see all of it.</source>
        <translation>%1 解压后超过 %2 MiB，其余部分未读取。请先解压再查看全部内容。</translation>
    </message>
    <message>
        <source>%1 cannot be parsed: %2</source>
        <translation>无法解析 %1：%2</translation>
    </message>
    <message>
        <source>The trainer profile %1 was not loaded: %2</source>
        <translation>未能加载训练框架配置文件 %1：%2</translation>
    </message>
    <message>
        <source>%1: line %2 is not a JSON object (lines skipped: %3).</source>
        <translation>%1：第 %2 行不是 JSON 对象（共跳过 %3 行）。</translation>
    </message>
    <message>
        <source>%1 has changed since the job began, so the job&apos;s settings are unknown.</source>
        <translation>%1 在作业开始后被改动过，因此无法得知该作业的设置。</translation>
    </message>
    <message>
        <source>%1 has more than %2 tags. The others are left out.</source>
        <translation>%1 的标签超过 %2 个，其余的未读取。</translation>
    </message>
    <message>
        <source>No training run was found in %1.</source>
        <translation>在 %1 中未找到实验。</translation>
    </message>
    <message>
        <source>The search of %1 stopped after %2 folders. Open a folder closer to the runs.</source>
        <translation>在 %1 中搜索 %2 个目录后已停止。请打开更靠近实验的目录。</translation>
    </message>
    <message>
        <source>Process %1 is not part of a training task, and no file has that name.</source>
        <translation>进程 %1 不属于任何训练任务，也没有同名文件。</translation>
    </message>
    <message>
        <source>This task belongs to %1, and the system does not let you see its working folder or output.</source>
        <translation>该任务属于 %1，系统不允许查看它的工作目录和输出。</translation>
    </message>
    <message>
        <source>%1 could not be written: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>%1 was written by a newer Trainwatch. It is left as it is, and changes are not saved.</source>
        <translation>%1 由更新版本的 Trainwatch 写入。该文件保持不变，更改不会保存。</translation>
    </message>
    <message>
        <source>%1 was damaged. It was kept as %2, and a new list was started.</source>
        <translation>%1 已损坏。原文件保留为 %2，并已新建列表。</translation>
    </message>
    <message>
        <source>%1 has been unreachable since %2. %3</source>
        <translation>%1 自 %2 起无法连接。%3</translation>
    </message>
    <message>
        <source>%1 cannot be reached. %2</source>
        <translation>无法连接 %1。%2</translation>
    </message>
    <message>
        <source>&quot;%1&quot; names no host. Give an SSH alias, user@host, docker/NAME or ALIAS/podman/NAME.</source>
        <translation>“%1”不是有效的主机名。请填写 SSH 别名、user@host、docker/名称 或 别名/podman/名称。</translation>
    </message>
    <message>
        <source>The scheduler knows no job %1 of yours, and none is remembered.</source>
        <translation>调度器中没有你的作业 %1，也没有它的记录。</translation>
    </message>
    <message>
        <source>%1 answered with an error: %2</source>
        <translation>%1 返回了错误：%2</translation>
    </message>
    <message>
        <source>Job %1 has ended or been submitted again since it was shown, so nothing was stopped.</source>
        <translation>作业 %1 在显示之后已结束或被重新提交，因此没有停止任何任务。</translation>
    </message>
    <message>
        <source>Job %1 holds several training tasks. Name one by its folder or pid.</source>
        <translation>作业 %1 中有多个训练任务。请用目录或进程号指定其中一个。</translation>
    </message>
    <message>
        <source>%1 is an array, or is not listed apart from it. Name one of these: %2</source>
        <translation>%1 是作业数组，或尚未从数组中单独列出。请指定以下之一：%2</translation>
    </message>
    <message>
        <source>Job %1 is not remembered, and squeue was not found. It must be on the PATH of a shell that is no login shell.</source>
        <translation>没有作业 %1 的记录，也找不到 squeue。它必须位于非登录 shell 的 PATH 中。</translation>
    </message>
    <message>
        <source>Trainwatch cannot start a thread: a limit on processes or memory has been reached on this machine (see ulimit -a).</source>
        <translation>Trainwatch 无法启动线程：本机已达到进程数或内存上限（见 ulimit -a）。</translation>
    </message>
    <message>
        <source>This Ray job was not submitted through the Jobs API, so the dashboard can neither give its log nor stop it. Add the host on which its driver runs.</source>
        <translation>这个 Ray 作业不是通过 Jobs API 提交的，仪表板既不能提供它的日志，也不能停止它。请添加其 driver 所在的主机。</translation>
    </message>
    <message>
        <source>This is a test</source>
        <translation>这是一条测试消息</translation>
    </message>
    <message>
        <source>News of your training runs will arrive here.</source>
        <translation>训练实验的消息将发送到这里。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is missing or has the wrong type.</source>
        <translation>“%1”缺失或类型不对。</translation>
    </message>
    <message>
        <source>Lark / Feishu</source>
        <translation>飞书 / Lark</translation>
    </message>
    <message>
        <source>DingTalk</source>
        <translation>钉钉</translation>
    </message>
    <message>
        <source>WeCom</source>
        <translation>企业微信</translation>
    </message>
    <message>
        <source>Plain JSON</source>
        <translation>通用 JSON</translation>
    </message>
    <message>
        <source>The URL must be complete, and start with https:// or http://.</source>
        <translation>地址必须完整，并以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
        <source>The service must be slack, lark, dingtalk, wecom or json.</source>
        <translation>服务必须是 slack、lark、dingtalk、wecom 或 json。</translation>
    </message>
    <message>
        <source>The server could not be reached. Check the URL and the network.</source>
        <translation>无法连接服务器。请检查地址和网络。</translation>
    </message>
    <message>
        <source>The proxy did not pass the message on.</source>
        <translation>代理未能转发消息。</translation>
    </message>
    <message>
        <source>No secure connection could be made. The server&apos;s certificate may not be trusted.</source>
        <translation>无法建立安全连接。服务器的证书可能不受信任。</translation>
    </message>
    <message>
        <source>The server did not answer in time.</source>
        <translation>服务器响应超时。</translation>
    </message>
    <message>
        <source>The server answered with a redirect, which is not followed. Check the URL.</source>
        <translation>服务器返回了重定向，Trainwatch 不会跟随。请检查地址。</translation>
    </message>
    <message>
        <source>The service is getting too many messages (%1).</source>
        <translation>消息过于频繁，已被服务限流（%1）。</translation>
    </message>
    <message>
        <source>The service is busy or out of order (%1).</source>
        <translation>服务繁忙或出现故障（%1）。</translation>
    </message>
    <message>
        <source>The service refused the message (%1).</source>
        <translation>服务拒绝了这条消息（%1）。</translation>
    </message>
    <message>
        <source>The answer is not one that this service gives. Check the URL and the service.</source>
        <translation>响应不符合该服务的格式。请检查地址和所选服务。</translation>
    </message>
    <message>
        <source>Delivered.</source>
        <translation>已送达。</translation>
    </message>
    <message>
        <source>This is an interactive allocation, which Trainwatch never gives up. Training inside it is listed as a step, or as a task once its node is added as a host.</source>
        <translation>这是交互式的资源分配，Trainwatch 不会释放它。其中的训练会作为作业步列出；把它的节点添加为主机后，也会作为任务列出。</translation>
    </message>
    <message>
        <source>This task belongs to %1. Only its owner or root can stop it.</source>
        <translation>这个任务属于 %1，只有其所有者或 root 才能停止它。</translation>
    </message>
    <message>
        <source>The job was cancelled, but the scheduler has not yet confirmed its end.</source>
        <translation>作业已取消，但调度器尚未确认它已结束。</translation>
    </message>
    <message>
        <source>Process %1 is still running: the system refused the signal.</source>
        <translation>进程 %1 仍在运行：系统拒绝发送信号。</translation>
    </message>
    <message>
        <source>Process %1 was killed but has not gone. It may be stuck in a driver or on a file system.</source>
        <translation>进程 %1 已被强制终止但尚未退出，可能卡在驱动或文件系统中。</translation>
    </message>
    <message>
        <source>The answer is larger than the limit of %1 MiB.</source>
        <translation>响应超过了 %1 MiB 的上限。</translation>
    </message>
    <message>
        <source>no answer in time</source>
        <translation>响应超时</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s library is installed, but its driver is not loaded.</source>
        <translation>已安装 NVIDIA 的库，但驱动未加载。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s driver and its library differ in version. After an update, a reboot mends that.</source>
        <translation>NVIDIA 驱动与库的版本不一致。若刚更新过驱动，重启即可恢复。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s driver does not let this user read the GPUs.</source>
        <translation>NVIDIA 驱动不允许当前用户读取 GPU。</translation>
    </message>
    <message>
        <source>NVIDIA&apos;s driver failed with NVML error %1. nvidia-smi may say more.</source>
        <translation>NVIDIA 驱动出错（NVML 错误 %1）。可运行 nvidia-smi 查看详情。</translation>
    </message>
    <message>
        <source>nvidia-smi listed no GPU. It said: %1</source>
        <translation>nvidia-smi 没有列出 GPU，其输出为：%1</translation>
    </message>
    <message>
        <source>npu-smi listed no NPU.</source>
        <translation>npu-smi 未列出任何 NPU。</translation>
    </message>
    <message>
        <source>npu-smi listed no NPU. It said: %1</source>
        <translation>npu-smi 未列出任何 NPU。其输出为：%1</translation>
    </message>
    <message>
        <source>The device driver is not answering.</source>
        <translation>设备驱动无响应。</translation>
    </message>
    <message>
        <source>NPUs %1</source>
        <translation>NPU %1</translation>
    </message>
    <message>
        <source>GPUs %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>a process that cannot be seen from here</source>
        <translation>此处不可见的进程</translation>
    </message>
    <message>
        <source>what is left of this task</source>
        <translation>本任务的残留进程</translation>
    </message>
    <message>
        <source>process %1 of %2 (%3)</source>
        <translation>用户 %2 的进程 %1（%3）</translation>
    </message>
    <message>
        <source>%1 could not be checked.</source>
        <translation>无法检查 %1。</translation>
    </message>
    <message>
        <source>%1 is free.</source>
        <translation>%1 已释放。</translation>
    </message>
    <message>
        <source>%1 are free.</source>
        <translation>%1 已释放。</translation>
    </message>
    <message>
        <source>%1 is still held by %2.</source>
        <translation>%1 仍被%2占用。</translation>
    </message>
    <message>
        <source>%1 are still held by %2.</source>
        <translation>%1 仍被%2占用。</translation>
    </message>
    <message>
        <source>%1 cannot be started.</source>
        <translation>无法启动 %1。</translation>
    </message>
    <message>
        <source>The login was cancelled.</source>
        <translation>登录已取消。</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已断开。</translation>
    </message>
    <message>
        <source>The connection stopped answering.</source>
        <translation>连接不再响应。</translation>
    </message>
    <message>
        <source>It lacks what Trainwatch needs there: %1</source>
        <translation>该主机缺少 Trainwatch 所需的：%1</translation>
    </message>
    <message>
        <source>Its shell stopped answering. A file system there may be hanging.</source>
        <translation>它的 shell 不再响应，可能有文件系统卡住了。</translation>
    </message>
    <message>
        <source>the host could not read it</source>
        <translation>主机无法读取</translation>
    </message>
    <message>
        <source>incomplete: its last file is missing</source>
        <translation>不完整：缺少最后写入的文件</translation>
    </message>
    <message>
        <source>incomplete: weights missing or cut short</source>
        <translation>不完整：权重缺失或被截断</translation>
    </message>
    <message>
        <source>incomplete: optimizer cut short</source>
        <translation>不完整：优化器状态被截断</translation>
    </message>
    <message>
        <source>incomplete: a rank&apos;s file is missing</source>
        <translation>不完整：缺少某个 rank 的文件</translation>
    </message>
    <message>
        <source>incomplete: marked as unfinished</source>
        <translation>不完整：训练框架标记为未写完</translation>
    </message>
    <message>
        <source>being written</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>weights only</source>
        <translation>仅权重</translation>
    </message>
    <message>
        <source>resumable</source>
        <translation>可续训</translation>
    </message>
    <message>
        <source>Ray job %1</source>
        <translation>Ray 作业 %1</translation>
    </message>
    <message>
        <source>Slurm step %1</source>
        <translation>Slurm 作业步 %1</translation>
    </message>
    <message>
        <source>Slurm allocation %1</source>
        <translation>Slurm 资源分配 %1</translation>
    </message>
    <message>
        <source>Slurm job %1</source>
        <translation>Slurm 作业 %1</translation>
    </message>
    <message>
        <source>pending</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>pending: %1</source>
        <translation>排队中：%1</translation>
    </message>
    <message>
        <source>expected %1</source>
        <translation>预计 %1 开始</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>limit in %1</source>
        <translation>距时限 %1</translation>
    </message>
    <message numerus="yes">
        <source>requeued %n time(s)</source>
        <translation>
            <numerusform>已重新排队 %n 次</numerusform>
        </translation>
    </message>
    <message>
        <source>%1: the scheduler says %2.</source>
        <translation>%1：调度器报告 %2。</translation>
    </message>
    <message>
        <source>%1 was requeued, and waits to start again: %2.</source>
        <translation>%1 已重新排队，正在等待再次开始：%2。</translation>
    </message>
    <message>
        <source>%1 waits to start: %2.</source>
        <translation>%1 正在等待开始：%2。</translation>
    </message>
    <message>
        <source>It is expected to start at %1.</source>
        <translation>预计 %1 开始。</translation>
    </message>
    <message>
        <source>The scheduler gives no start time yet.</source>
        <translation>调度器尚未给出开始时间。</translation>
    </message>
    <message>
        <source>Downloading</source>
        <translation>正在下载</translation>
    </message>
    <message>
        <source>Loading the model</source>
        <translation>正在加载模型</translation>
    </message>
    <message>
        <source>Preparing the data</source>
        <translation>正在处理数据</translation>
    </message>
    <message>
        <source>Evaluating</source>
        <translation>正在评估</translation>
    </message>
    <message>
        <source>Evaluating set %1</source>
        <translation>正在评估数据集 %1</translation>
    </message>
    <message>
        <source>Saving</source>
        <translation>正在保存</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Stalled</source>
        <translation>疑似卡住</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Unreachable</source>
        <translation>无法连接</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Trainwatch has run out of memory (see ulimit -a).</source>
        <translation>Trainwatch 内存不足（见 ulimit -a）。</translation>
    </message>
    <message>
        <source>Go back to a checkpoint from before step %1, with a lower learning rate.</source>
        <translation>回退到第 %1 步之前的检查点，并降低学习率。</translation>
    </message>
    <message>
        <source>Waiting for data</source>
        <translation>在等待数据</translation>
    </message>
    <message>
        <source>%1% of each step is spent waiting for the next batch.</source>
        <translation>每一步有 %1% 的时间在等待下一批数据。</translation>
    </message>
    <message>
        <source>Use more loader workers, prepare the data in advance, or move it to a faster disk.</source>
        <translation>增加数据加载进程、提前处理数据，或把数据移到更快的磁盘。</translation>
    </message>
    <message>
        <source>No learning signal</source>
        <translation>没有学习信号</translation>
    </message>
    <message>
        <source>In the last %1 points, all completions of each prompt got the same reward.</source>
        <translation>最近 %1 个点中，每个提示的所有生成结果得到的奖励都相同。</translation>
    </message>
    <message>
        <source>Read some completions. Fix the reward, the length limit or the task&apos;s difficulty.</source>
        <translation>查看一些生成结果，调整奖励函数、长度上限或任务难度。</translation>
    </message>
    <message>
        <source>In the last %1 points, the loss has not left 0.693.</source>
        <translation>最近 %1 个点中，损失一直停在 0.693。</translation>
    </message>
    <message>
        <source>Check that chosen and rejected answers differ, and that the weights are not frozen.</source>
        <translation>检查偏好回答与拒绝回答是否不同，以及权重是否被冻结。</translation>
    </message>
    <message>
        <source>In the last %1 points, the gradient norm is 0.</source>
        <translation>最近 %1 个点中，梯度范数均为 0。</translation>
    </message>
    <message>
        <source>Check the labels or the rewards, and that the weights are not frozen.</source>
        <translation>检查标签或奖励，以及权重是否被冻结。</translation>
    </message>
    <message>
        <source>NaN or infinity</source>
        <translation>出现 NaN 或无穷大</translation>
    </message>
    <message>
        <source>%1 was first not finite at step %2. Points like it: %3.</source>
        <translation>%1 在第 %2 步首次不是有限值，这样的点共 %3 个。</translation>
    </message>
    <message>
        <source>If it recurs, look at the data near that step.</source>
        <translation>如果再次出现，请检查该步附近的数据。</translation>
    </message>
    <message>
        <source>NaN hidden behind a loss of 0</source>
        <translation>损失显示为 0，实为 NaN</translation>
    </message>
    <message>
        <source>From step %1 the gradient norm is not finite, and the Trainer logs the loss as 0.</source>
        <translation>从第 %1 步起梯度范数不是有限值，而 Trainer 把损失记录为 0。</translation>
    </message>
    <message>
        <source>Overfitting</source>
        <translation>过拟合</translation>
    </message>
    <message>
        <source>The evaluation loss has risen to %1 while the training loss fell. It was %2 at step %3.</source>
        <translation>训练损失在下降，而验证损失已升至 %1；第 %3 步时为 %2。</translation>
    </message>
    <message>
        <source>Training has slowed down</source>
        <translation>训练变慢了</translation>
    </message>
    <message>
        <source>It now makes %1, against %2 before.</source>
        <translation>现在为 %1，之前为 %2。</translation>
    </message>
    <message>
        <source>Look for another job on the GPUs, a hot GPU, or a slow file system.</source>
        <translation>检查 GPU 上是否有其他任务、GPU 是否过热，或文件系统是否变慢。</translation>
    </message>
    <message>
        <source>The loss spiked and healed</source>
        <translation>损失出现尖峰，已恢复</translation>
    </message>
    <message>
        <source>It reached %1 at step %2, from about %3. Spikes in all: %4.</source>
        <translation>在第 %2 步从约 %3 升至 %1。尖峰共 %4 次。</translation>
    </message>
    <message>
        <source>Nothing needs doing, unless they become frequent.</source>
        <translation>只要不频繁出现，就无需处理。</translation>
    </message>
    <message>
        <source>The loss spiked and has not healed</source>
        <translation>损失出现尖峰，尚未恢复</translation>
    </message>
    <message>
        <source>From step %1 it rose from about %2 to %3, and is now %4.</source>
        <translation>从第 %1 步起由约 %2 升至 %3，现在为 %4。</translation>
    </message>
    <message>
        <source>If it stays up, go back to a checkpoint from before step %1.</source>
        <translation>如果一直不回落，请回退到第 %1 步之前的检查点。</translation>
    </message>
    <message>
        <source>The loss has diverged</source>
        <translation>损失已发散</translation>
    </message>
    <message>
        <source>It was about %1 before step %2, and is now about %3.</source>
        <translation>第 %2 步之前约为 %1，现在约为 %3。</translation>
    </message>
    <message>
        <source>The loss is zero</source>
        <translation>损失为零</translation>
    </message>
    <message>
        <source>It has been exactly 0 since step %1.</source>
        <translation>从第 %1 步起一直恰好为 0。</translation>
    </message>
    <message>
        <source>Check that the labels are not all masked or cut off, and that the weights are not frozen.</source>
        <translation>检查标签是否全部被掩码或截断，以及权重是否被冻结。</translation>
    </message>
    <message>
        <source>The data seems to be learnt by heart. More steps are unlikely to help.</source>
        <translation>模型似乎已经记住了数据，继续训练很可能没有帮助。</translation>
    </message>
    <message>
        <source>An error came after training had ended</source>
        <translation>训练结束后出现了错误</translation>
    </message>
    <message>
        <source>Check the last checkpoint. There is no need to train again.</source>
        <translation>请核对最后一个检查点，无需重新训练。</translation>
    </message>
    <message>
        <source>Bad rows were skipped</source>
        <translation>跳过了有问题的数据行</translation>
    </message>
    <message>
        <source>Rows of the data that raised an error: %1.</source>
        <translation>出错的数据行：%1 行。</translation>
    </message>
    <message>
        <source>If they are many, read the tracebacks in the log and fix the data.</source>
        <translation>如果数量很多，请阅读日志中的堆栈信息并修正数据。</translation>
    </message>
    <message>
        <source>The fp16 loss scale collapsed</source>
        <translation>fp16 的 loss scale 已降至最低</translation>
    </message>
    <message>
        <source>Overflows with the loss scale already at 1: %1.</source>
        <translation>loss scale 已为 1 时仍溢出 %1 次。</translation>
    </message>
    <message>
        <source>Use bf16, or else lower the learning rate.</source>
        <translation>改用 bf16，或降低学习率。</translation>
    </message>
    <message>
        <source>No progress</source>
        <translation>没有进展</translation>
    </message>
    <message>
        <source>Nothing new for %1; usually it takes %2.</source>
        <translation>已有 %1没有新进展；通常只需 %2。</translation>
    </message>
    <message>
        <source>Nothing new for %1.</source>
        <translation>已有 %1没有新进展。</translation>
    </message>
    <message>
        <source>Orphaned processes</source>
        <translation>孤儿进程</translation>
    </message>
    <message>
        <source>Their launcher is gone. Processes left: %1.</source>
        <translation>它们的启动器已退出，还剩 %1 个进程。</translation>
    </message>
    <message>
        <source>They may still hold GPUs. Stop the task unless it is still making steps.</source>
        <translation>它们可能仍占用 GPU。如果训练已不再推进，请停止该任务。</translation>
    </message>
    <message>
        <source>Too little disk for the next checkpoint</source>
        <translation>磁盘空间不足以保存下一个检查点</translation>
    </message>
    <message>
        <source>%1 is free, and a checkpoint takes %2.</source>
        <translation>剩余 %1，而一个检查点需要 %2。</translation>
    </message>
    <message>
        <source>Free some space before the next save.</source>
        <translation>请在下次保存前释放空间。</translation>
    </message>
    <message>
        <source>It needs %1, and the limit comes in %2. The last save before then is step %3.</source>
        <translation>还需要 %1，而 %2后就到时限。在此之前的最后一次保存是第 %3 步。</translation>
    </message>
    <message>
        <source>It needs %1, and the limit comes in %2, before its next save.</source>
        <translation>还需要 %1，而 %2后就到时限，来不及下一次保存。</translation>
    </message>
    <message>
        <source>It needs %1, and the limit comes in %2.</source>
        <translation>还需要 %1，而 %2后就到时限。</translation>
    </message>
    <message>
        <source>The time limit comes before the end</source>
        <translation>时限之前训练不完</translation>
    </message>
    <message>
        <source>Ask for a longer limit, or submit a job that resumes from the last checkpoint.</source>
        <translation>请申请延长时限，或再提交一个从最后的检查点继续训练的作业。</translation>
    </message>
    <message>
        <source>Free software under the GNU General Public License, version 3, with no warranty. It uses:</source>
        <translation>本软件是自由软件，采用 GNU 通用公共许可证第 3 版，不提供任何担保。它使用了：</translation>
    </message>
    <message>
        <source>none was given, and none is in RAY_AUTH_TOKEN or %1</source>
        <translation>未提供令牌，RAY_AUTH_TOKEN 和 %1 中也没有</translation>
    </message>
    <message>
        <source>It wants a valid token (%1).</source>
        <translation>需要有效的访问令牌（%1）。</translation>
    </message>
    <message>
        <source>It does not answer like a Ray dashboard.</source>
        <translation>它的响应不像是 Ray 仪表板。</translation>
    </message>
    <message>
        <source>The settings of these runs are not known, so they may differ in any of them.</source>
        <translation>这些实验的设置未知，任何设置都可能不同。</translation>
    </message>
    <message>
        <source>The settings of %1 are not known, so any of them may differ.</source>
        <translation>%1 的设置未知，任何设置都可能不同。</translation>
    </message>
    <message>
        <source>Only some settings of %1 are known, so others may differ too.</source>
        <translation>仅知道 %1 的部分设置，其余设置也可能不同。</translation>
    </message>
    <message>
        <source>The runs trained on different data (%1), so their losses are not comparable.</source>
        <translation>这些实验使用的数据不同（%1），损失不可直接比较。</translation>
    </message>
    <message>
        <source>The effective batch sizes differ (%1), so a step is not the same work. Try samples as X.</source>
        <translation>有效批处理大小不同（%1），每一步的工作量不一样。可以把 X 轴改为样本数。</translation>
    </message>
    <message>
        <source>The batch sizes differ (%1), so a step is not the same work.</source>
        <translation>批处理大小不同（%1），每一步的工作量不一样。</translation>
    </message>
    <message>
        <source>Some runs log log-probabilities per token and others their sums, so those and the rewards are not comparable.</source>
        <translation>有的实验记录每个 token 的平均对数概率，有的记录总和，因此对数概率和奖励不可直接比较。</translation>
    </message>
    <message>
        <source>The task types differ (%1), so the losses mean different things.</source>
        <translation>任务类型不同（%1），损失的含义也不同。</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>MMM d</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>The grace period is over, but a checkpoint is being written. Waiting for it.</source>
        <translation>等待时间已到，但检查点仍在写入，正在等待写完。</translation>
    </message>
    <message numerus="yes">
        <source>The grace period is over. Forcing %n process(es).</source>
        <translation>
            <numerusform>等待时间已到，正在强制终止 %n 个进程。</numerusform>
        </translation>
    </message>
    <message>
        <source>No training task is running.</source>
        <translation>没有运行中的训练任务。</translation>
    </message>
    <message>
        <source>USER</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>TYPE</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>RUNNING</source>
        <translation>已用时间</translation>
    </message>
    <message>
        <source>FOLDER</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>JOB</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>%1 is not a folder.</source>
        <translation>%1 不是目录。</translation>
    </message>
    <message>
        <source>LOSS</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>This job prints only to its terminal. Showing %1.</source>
        <translation>该任务只输出到终端。改为显示 %1。</translation>
    </message>
    <message>
        <source>No console log is known (name one with --log). Showing %1.</source>
        <translation>未找到控制台日志（可用 --log 指定）。改为显示 %1。</translation>
    </message>
    <message>
        <source>%1 has no log. Name one with --log FILE.</source>
        <translation>%1 没有日志。请用 --log FILE 指定。</translation>
    </message>
    <message>
        <source>The picture could not be written to %1.</source>
        <translation>无法将截图写入 %1。</translation>
    </message>
    <message>
        <source>Opened in the window that is already running.</source>
        <translation>已在正在运行的窗口中打开。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Step %1 of %2.</source>
        <translation>第 %1 步，共 %2 步。</translation>
    </message>
    <message>
        <source>Step %1.</source>
        <translation>第 %1 步。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Training cannot be resumed from step %1.</source>
        <translation>无法从第 %1 步续训。</translation>
    </message>
    <message>
        <source>The command comes from the log. Run it in the job&apos;s folder, with the job&apos;s variables.</source>
        <translation>此命令取自日志。请在任务原来的工作目录下运行，并设置相同的环境变量。</translation>
    </message>
    <message>
        <source>Each *** in the command stands for a secret: put it back before you run it.</source>
        <translation>命令中的每个 *** 都是被遮盖的密钥，运行前请先填回。</translation>
    </message>
    <message>
        <source>Secret variables are left out of the command, so set them first: %1.</source>
        <translation>命令中略去了含密钥的环境变量，请先设置：%1。</translation>
    </message>
    <message>
        <source>This is one node&apos;s command. Run it on each node, with that node&apos;s rank.</source>
        <translation>这只是一个节点的命令。请在每个节点上运行，并改用该节点的 rank。</translation>
    </message>
    <message>
        <source>%1: line %2 cannot be read as metrics (lines skipped: %3).</source>
        <translation>%1：第 %2 行无法作为指标读取（共跳过 %3 行）。</translation>
    </message>
    <message>
        <source>%1: the record at byte %2 cannot be decoded (records skipped: %3).</source>
        <translation>%1：第 %2 字节处的记录无法解码（共跳过 %3 条记录）。</translation>
    </message>
    <message>
        <source>%1 has no column that counts steps. Name one step, iteration or epoch.</source>
        <translation>%1 没有表示步数的列。请将其中一列命名为 step、iteration 或 epoch。</translation>
    </message>
    <message>
        <source>%1, line %2: the mark in %3 could set off decimals or thousands, so values may be wrong. Save the file without thousands separators.</source>
        <translation>%1 第 %2 行：%3 中的符号可能是小数点，也可能是千位分隔符，数值可能有误。请在保存文件时去掉千位分隔符。</translation>
    </message>
    <message>
        <source>%1 is not the pid of a task or of another Python job. See trainwatch-cli tasks --other.</source>
        <translation>%1 不是任务或其他 Python 程序的 pid。参见 trainwatch-cli tasks --other。</translation>
    </message>
    <message>
        <source>COMMAND</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>No other Python job is running.</source>
        <translation>没有其他 Python 程序在运行。</translation>
    </message>
    <message>
        <source>Other Python jobs are. See trainwatch-cli tasks --other.</source>
        <translation>有其他 Python 程序在运行。参见 trainwatch-cli tasks --other。</translation>
    </message>
    <message>
        <source>watch that job as a task, or give it a folder or a log</source>
        <translation>把该程序当作任务监视，或为它指定目录或日志</translation>
    </message>
    <message>
        <source>your other Python jobs, which show no training</source>
        <translation>你的其他 Python 程序（未见训练迹象）</translation>
    </message>
    <message>
        <source>the folder that the job writes</source>
        <translation>该程序写入的目录</translation>
    </message>
    <message>
        <source>It is only a guess that the task %1 writes %2, so nothing was stopped. Name the task by its pid.</source>
        <translation>任务 %1 写入 %2 只是推测，因此未停止任何任务。请用 pid 指定任务。</translation>
    </message>
    <message>
        <source>%1 takes one pid.</source>
        <translation>%1 需要一个 pid。</translation>
    </message>
    <message>
        <source>Its process was ended by signal %1.</source>
        <translation>其进程被信号 %1 终止。</translation>
    </message>
    <message>
        <source>Its process exited with status %1.</source>
        <translation>其进程以状态码 %1 退出。</translation>
    </message>
    <message>
        <source>%1 is written by the task %2, so it was not attached.</source>
        <translation>%1 正由任务 %2 写入，因此未关联。</translation>
    </message>
    <message>
        <source>Several logs fit this run: %1. Attach the right one.</source>
        <translation>有多个日志与此实验相符：%1。请关联正确的那个。</translation>
    </message>
    <message>
        <source>This ends the notebook&apos;s kernel, and its variables are lost. To end only the training, interrupt the cell.</source>
        <translation>这会结束 Notebook 的内核，其中的变量将全部丢失。若只想结束训练，请中断单元格。</translation>
    </message>
    <message>
        <source>To get its output next time, start the job in tmux, or add `2&gt;&amp;1 | tee train.log` to the command.</source>
        <translation>下次请在 tmux 中启动任务，或在命令后加上 `2&gt;&amp;1 | tee train.log`，即可读取它的输出。</translation>
    </message>
    <message>
        <source>The database %1 cannot be read in full: %2.</source>
        <translation>数据库 %1 无法完整读取：%2。</translation>
    </message>
    <message>
        <source>%1: row %2 of the table %3 cannot be read (rows skipped: %4).</source>
        <translation>%1：表 %3 的第 %2 行无法读取（已跳过 %4 行）。</translation>
    </message>
    <message>
        <source>%1 has no run with the name or id &quot;%2&quot;.</source>
        <translation>%1 中没有名称或 ID 为“%2”的实验。</translation>
    </message>
    <message>
        <source>%1: line %2 has text in a column of numbers (cells skipped: %3).</source>
        <translation>%1：第 %2 行的数字列中有文本（已跳过 %3 个单元格）。</translation>
    </message>
    <message>
        <source>If that is its folder, confirm it: %1</source>
        <translation>如果这确实是它的目录，请确认：%1</translation>
    </message>
    <message>
        <source>The last good checkpoint is of epoch %1. A restart loses the steps since.</source>
        <translation>最近的完好检查点在第 %1 轮，重启将损失此后的步数。</translation>
    </message>
    <message>
        <source>Nothing shows which of these folders is this job&apos;s, if any: %1. Attach the right one.</source>
        <translation>无法确定这些目录中哪一个属于此任务（也可能都不是）：%1。请关联正确的那一个。</translation>
    </message>
    <message>
        <source>No curve yet: Python holds back up to 8 KiB of what it prints to a file. Start it with python -u next time.</source>
        <translation>暂无曲线：Python 输出到文件时会缓冲最多 8 KiB 的内容。下次请用 python -u 启动。</translation>
    </message>
    <message>
        <source>Training cannot be resumed from epoch %1.</source>
        <translation>无法从第 %1 轮续训。</translation>
    </message>
    <message>
        <source>The job cannot be stopped automatically while it is only a guess that it writes %1.</source>
        <translation>此任务写入 %1 只是推测，确认之前不会自动停止它。</translation>
    </message>
    <message>
        <source>The job cannot be stopped automatically while another job writes %1 too. Give each job a folder of its own.</source>
        <translation>另一个任务也在写入 %1，因此不会自动停止此任务。请为每个任务使用单独的目录。</translation>
    </message>
    <message>
        <source>The job cannot be stopped automatically while another job prints to %1 too. Give each job a log of its own.</source>
        <translation>另一个任务也输出到 %1，因此不会自动停止此任务。请为每个任务使用单独的日志。</translation>
    </message>
    <message>
        <source>That this job writes %1 is only a guess. Check its command, and attach the folder to confirm it.</source>
        <translation>此任务写入 %1 只是推测。请核对它的命令，并关联该目录以确认。</translation>
    </message>
    <message>
        <source>count %1, lowest %2, median %3, highest %4</source>
        <translation>数量 %1，最小 %2，中位数 %3，最大 %4</translation>
    </message>
    <message>
        <source>rows: %1; columns: %2</source>
        <translation>行数：%1；列：%2</translation>
    </message>
    <message>
        <source>TAG</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>KIND</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>LOGGED</source>
        <translation>记录次数</translation>
    </message>
    <message>
        <source>STEPS</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>images</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>No histograms, images or tables have been logged.</source>
        <translation>没有记录直方图、图片或表格。</translation>
    </message>
    <message>
        <source>%1 lies in the run&apos;s folder, into which Trainwatch never writes.</source>
        <translation>%1 位于实验目录内，Trainwatch 不会向其中写入。</translation>
    </message>
    <message>
        <source>Parquet files in %1, which are not read: %2</source>
        <translation>%1 中的 Parquet 文件（不读取）：%2 个</translation>
    </message>
    <message>
        <source>Files saved in %1: %2</source>
        <translation>已保存到 %1 的文件：%2 个</translation>
    </message>
    <message>
        <source>list or save histograms, images and tables</source>
        <translation>列出或保存直方图、图片和表格</translation>
    </message>
    <message>
        <source>write them as files into that folder</source>
        <translation>将它们保存为该目录中的文件</translation>
    </message>
    <message>
        <source>%1: what was logged at step %2 is malformed.</source>
        <translation>%1：第 %2 步记录的内容格式有误。</translation>
    </message>
    <message>
        <source>%1: an image of step %2 is not a readable PNG, JPEG, GIF or BMP.</source>
        <translation>%1：第 %2 步的一张图片不是可读的 PNG、JPEG、GIF 或 BMP。</translation>
    </message>
    <message>
        <source>%1 is a chart. Of SwanLab&apos;s charts, only tables are shown.</source>
        <translation>%1 是图表。SwanLab 的图表中只显示表格。</translation>
    </message>
    <message>
        <source>%1: an image is left out, since step %2 would have more than %3 pixels.</source>
        <translation>%1：已略去一张图片，否则第 %2 步的像素将超过 %3。</translation>
    </message>
    <message>
        <source>%1: the images of step %2 are too many or too large. Only %3 of them are read.</source>
        <translation>%1：第 %2 步的图片过多或过大，只读取其中 %3 张。</translation>
    </message>
    <message>
        <source>%1: the histogram of step %2 has more than %3 buckets, so it is not read.</source>
        <translation>%1：第 %2 步的直方图超过 %3 个区间，因此不读取。</translation>
    </message>
    <message>
        <source>%1: the table has more than %2 rows. The others are left out.</source>
        <translation>%1：表格超过 %2 行，其余的已略去。</translation>
    </message>
    <message>
        <source>%1: the table has more than %2 columns. The others are left out.</source>
        <translation>%1：表格超过 %2 列，其余的已略去。</translation>
    </message>
    <message>
        <source>%1 leads out of %2, so it is not read.</source>
        <translation>%1 指向 %2 之外，因此不读取。</translation>
    </message>
    <message>
        <source>%1 is compressed. Unpack it to see its histograms and images.</source>
        <translation>%1 已压缩。解压后才能查看其中的直方图和图片。</translation>
    </message>
    <message>
        <source>It reached its last step, and no error is known.</source>
        <translation>已到达最后一步，且未发现错误。</translation>
    </message>
    <message>
        <source>Other processes held %1 of this device, so free it first or choose another.</source>
        <translation>其他进程占用了该设备的 %1 显存，请先释放或换一个设备。</translation>
    </message>
    <message>
        <source>%1 was reserved but unused, so try PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True first.</source>
        <translation>有 %1 显存已预留但未使用，请先尝试 PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True。</translation>
    </message>
    <message>
        <source>The failed allocation was %1.</source>
        <translation>申请 %1 显存时失败。</translation>
    </message>
    <message>
        <source>It was evaluating with a batch size of 1, so shorten the evaluation&apos;s samples.</source>
        <translation>当时正在评估，批处理大小已是 1，请缩短评估样本。</translation>
    </message>
    <message>
        <source>It was evaluating with a batch size of %1: lower that.</source>
        <translation>当时正在评估，批处理大小为 %1，请调小。</translation>
    </message>
    <message>
        <source>It was evaluating: lower the evaluation&apos;s batch size.</source>
        <translation>当时正在评估，请调小评估的批处理大小。</translation>
    </message>
    <message>
        <source>The batch size is %1: lower it, and accumulate gradients instead.</source>
        <translation>批处理大小为 %1，请调小并改用梯度累积。</translation>
    </message>
    <message>
        <source>The batch size is already 1, so lower the length of %1 tokens, or shard the model.</source>
        <translation>批处理大小已是 1，请减小序列长度（现为 %1 个 token），或对模型分片。</translation>
    </message>
    <message>
        <source>The batch size is already 1, so shorten the samples, or shard the model.</source>
        <translation>批处理大小已是 1，请缩短样本，或对模型分片。</translation>
    </message>
    <message>
        <source>Gradient checkpointing is off: turn it on.</source>
        <translation>梯度检查点未启用，请启用。</translation>
    </message>
    <message>
        <source>Loader workers in each rank: %1.</source>
        <translation>每个 rank 的数据加载进程数：%1。</translation>
    </message>
    <message>
        <source>The learning rate is %1.</source>
        <translation>当前学习率为 %1。</translation>
    </message>
    <message>
        <source>The rest of the job is still waiting, so stop it.</source>
        <translation>任务的其余进程仍在等待，请停止该任务。</translation>
    </message>
    <message>
        <source>Training had already ended, so see whether the model was saved before you train again.</source>
        <translation>训练此前已经结束，重新训练前请先确认模型是否已保存。</translation>
    </message>
    <message>
        <source>You can resume from step %1.</source>
        <translation>可以从第 %1 步续训。</translation>
    </message>
    <message>
        <source>The upload after training failed</source>
        <translation>训练结束后上传失败</translation>
    </message>
    <message>
        <source>Check your access token and the network, and upload the saved files again. There is no need to train again.</source>
        <translation>请检查访问令牌和网络，然后重新上传已保存的文件。无需重新训练。</translation>
    </message>
    <message>
        <source>In your code: %1</source>
        <translation>你的代码：%1</translation>
    </message>
    <message>
        <source>In your code: %1, in %2</source>
        <translation>你的代码：%1，函数 %2</translation>
    </message>
    <message>
        <source>show where each rank of a live job stands</source>
        <translation>显示运行中任务的各 rank 停在何处</translation>
    </message>
    <message>
        <source>The disk will fill up before the end</source>
        <translation>磁盘将在训练结束前写满</translation>
    </message>
    <message>
        <source>The remaining checkpoints need %1, and %2 is free. The save at step %3 will not fit.</source>
        <translation>剩余的检查点还需要 %1，可用空间为 %2。第 %3 步的检查点将写不下。</translation>
    </message>
    <message>
        <source>Move or delete older checkpoints before then. Next time, keep fewer, as with save_total_limit.</source>
        <translation>请在此之前移走或删除较早的检查点。下次可用 save_total_limit 等参数减少保留数量。</translation>
    </message>
    <message>
        <source>No checkpoint is planned</source>
        <translation>没有安排保存检查点</translation>
    </message>
    <message>
        <source>The run takes about %1, and saving is switched off.</source>
        <translation>本次实验约需 %1，但保存已关闭。</translation>
    </message>
    <message>
        <source>The run takes about %1, and its first save comes only with its last step.</source>
        <translation>本次实验约需 %1，但要到最后一步才首次保存。</translation>
    </message>
    <message>
        <source>A crash would lose all of it. If that matters, start it again with saves about an hour apart.</source>
        <translation>一旦崩溃，进度将全部丢失。如果无法接受，请改为约每小时保存一次并重新开始。</translation>
    </message>
    <message>
        <source>Host memory is running out</source>
        <translation>系统内存即将耗尽</translation>
    </message>
    <message>
        <source>%1 is left of the job&apos;s limit of %4, and that shrinks by %2 an hour. It lasts about %3.</source>
        <translation>任务的内存上限为 %4，现剩余 %1，每小时减少 %2，约可维持 %3。</translation>
    </message>
    <message>
        <source>%1 is left on the machine, and that shrinks by %2 an hour. It lasts about %3.</source>
        <translation>机器上剩余 %1，每小时减少 %2，约可维持 %3。</translation>
    </message>
    <message>
        <source>See on the System tab which process grows. If it is this job, stop it after a checkpoint, and resume with fewer loader workers or more memory.</source>
        <translation>请在“系统”页查看哪个进程在增长。如果是本任务，请在保存检查点后停止，减少数据加载进程或增加内存后续训。</translation>
    </message>
    <message>
        <source>The entropy has collapsed</source>
        <translation>熵已坍缩</translation>
    </message>
    <message>
        <source>It fell from %1 to %2, so the policy hardly explores any more.</source>
        <translation>熵从 %1 降到 %2，策略几乎不再探索。</translation>
    </message>
    <message>
        <source>Unless the task is solved, go back to an earlier checkpoint. Lower the learning rate, raise the upper clip limit or add an entropy bonus.</source>
        <translation>除非问题已经学会，否则请回到较早的检查点，并降低学习率、提高裁剪上限或加入熵奖励。</translation>
    </message>
    <message>
        <source>The KL divergence has exploded</source>
        <translation>KL 散度暴增</translation>
    </message>
    <message>
        <source>It rose from %1 to %2, so the policy is far from its reference.</source>
        <translation>KL 散度从 %1 升到 %2，策略已远离参考模型。</translation>
    </message>
    <message>
        <source>Read some completions for signs of reward hacking. Go back to an earlier checkpoint, with a higher KL coefficient or a lower learning rate.</source>
        <translation>请查看一些生成结果，确认模型是否在钻奖励的空子。回到较早的检查点，并提高 KL 系数或降低学习率。</translation>
    </message>
    <message>
        <source>Answers run into the length limit</source>
        <translation>回答触及长度上限</translation>
    </message>
    <message>
        <source>%2% of the completions are cut off. At the start, %1% were.</source>
        <translation>%2% 的生成结果被截断，开始时为 %1%。</translation>
    </message>
    <message>
        <source>Read some completions. If they repeat themselves, penalise length or mask those that are cut off. If they are sound, raise the limit.</source>
        <translation>请查看一些生成结果。如果内容重复，请加入长度惩罚或屏蔽被截断的样本；如果内容正常，请提高长度上限。</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 和 %2</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>processes %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>%1 uses the processor</source>
        <translation>%1 正在占用 CPU</translation>
    </message>
    <message>
        <source>%1 use the processor</source>
        <translation>%1 正在占用 CPU</translation>
    </message>
    <message>
        <source>%1 is suspended</source>
        <translation>%1 已被挂起</translation>
    </message>
    <message>
        <source>%1 are suspended</source>
        <translation>%1 已被挂起</translation>
    </message>
    <message>
        <source>%1 waits for a disk or driver</source>
        <translation>%1 在等待磁盘或驱动</translation>
    </message>
    <message>
        <source>%1 wait for a disk or driver</source>
        <translation>%1 在等待磁盘或驱动</translation>
    </message>
    <message>
        <source>%1 sleeps</source>
        <translation>%1 在休眠</translation>
    </message>
    <message>
        <source>%1 sleep</source>
        <translation>%1 在休眠</translation>
    </message>
    <message>
        <source>%1 waits for a lock or a thread</source>
        <translation>%1 在等待锁或线程</translation>
    </message>
    <message>
        <source>%1 wait for a lock or a thread</source>
        <translation>%1 在等待锁或线程</translation>
    </message>
    <message>
        <source>%1 waits for a pipe or a socket</source>
        <translation>%1 在等待管道或套接字</translation>
    </message>
    <message>
        <source>%1 wait for a pipe or a socket</source>
        <translation>%1 在等待管道或套接字</translation>
    </message>
    <message>
        <source>%1 waits for a child process</source>
        <translation>%1 在等待子进程</translation>
    </message>
    <message>
        <source>%1 wait for a child process</source>
        <translation>%1 在等待子进程</translation>
    </message>
    <message>
        <source>%1 waits for something unknown</source>
        <translation>%1 在等待，对象不明</translation>
    </message>
    <message>
        <source>%1 wait for something unknown</source>
        <translation>%1 在等待，对象不明</translation>
    </message>
    <message>
        <source>%1 waits in %2</source>
        <translation>%1 在 %2 中等待</translation>
    </message>
    <message>
        <source>%1 wait in %2</source>
        <translation>%1 在 %2 中等待</translation>
    </message>
    <message>
        <source>%1 waits for its loader worker, which is in %2</source>
        <translation>%1 在等待数据加载进程，后者位于 %2</translation>
    </message>
    <message>
        <source>%1 wait for their loader workers, which are in %2</source>
        <translation>%1 在等待各自的数据加载进程，后者位于 %2</translation>
    </message>
    <message>
        <source>%1 waits for data in %2</source>
        <translation>%1 在 %2 等待数据</translation>
    </message>
    <message>
        <source>%1 wait for data in %2</source>
        <translation>%1 在 %2 等待数据</translation>
    </message>
    <message>
        <source>%1 is in %2</source>
        <translation>%1 位于 %2</translation>
    </message>
    <message>
        <source>%1 are in %2</source>
        <translation>%1 位于 %2</translation>
    </message>
    <message>
        <source>Look at %1: a suspended process goes on only when it gets SIGCONT.</source>
        <translation>请检查 %1：被挂起的进程只有收到 SIGCONT 才会继续。</translation>
    </message>
    <message>
        <source>Look at %1: the others wait in a collective, which needs every rank.</source>
        <translation>请检查 %1：其余 rank 在集合通信中等待，而集合通信需要所有 rank 参与。</translation>
    </message>
    <message>
        <source>Look at %1 first: the other ranks all stand in one place. That is a hint, not a proof.</source>
        <translation>请先检查 %1：其余 rank 都停在同一处。这只是线索，并非定论。</translation>
    </message>
    <message>
        <source>The job made a step meanwhile, so it is not hung.</source>
        <translation>任务在此期间有新的进展，并未卡住。</translation>
    </message>
    <message>
        <source>None stands out. Suspect the network, or calls that differ in their sizes or their order.</source>
        <translation>各 rank 并无差别。可能是网络问题，或各 rank 调用的张量大小或顺序不一致。</translation>
    </message>
    <message>
        <source>None stands out: all stand in the same place.</source>
        <translation>各进程并无差别：全部停在同一处。</translation>
    </message>
    <message>
        <source>This does not show which of them holds up the others.</source>
        <translation>据此无法判断是哪一个拖住了其余进程。</translation>
    </message>
    <message>
        <source>The run is over, so it has no stacks.</source>
        <translation>实验已结束，没有调用栈。</translation>
    </message>
    <message>
        <source>No task of this run is in sight. Look on the host that runs it.</source>
        <translation>没有发现该实验的任务。请到运行它的主机上查看。</translation>
    </message>
    <message>
        <source>The job has not started yet.</source>
        <translation>作业尚未开始。</translation>
    </message>
    <message>
        <source>The job&apos;s processes are on other nodes. Add one of those as a host, and look there.</source>
        <translation>作业的进程在其他节点上。请把其中一个节点添加为主机后再查看。</translation>
    </message>
    <message>
        <source>No process of this task is left.</source>
        <translation>该任务已没有进程。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>the processes stand in %1 different places</source>
        <translation>各进程停在 %1 个不同的位置</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>Still moving between the two looks: %1.</source>
        <translation>两次查看之间位置有变化：%1。</translation>
    </message>
    <message>
        <source>This host has %1 of the job&apos;s %2 ranks. The cause may lie with the others, which run on other nodes or have ended.</source>
        <translation>任务共有 %2 个 rank，本主机上有 %1 个。原因也可能在其余 rank，它们在其他节点上或已经结束。</translation>
    </message>
    <message>
        <source>The job does not count as stalled, so this may be an ordinary wait.</source>
        <translation>任务尚未被判定为卡住，这可能只是正常的等待。</translation>
    </message>
    <message>
        <source>This is only what the kernel shows. To see lines of code, install py-spy on the job&apos;s host, on the PATH or in the job&apos;s environment, and look again:</source>
        <translation>这里只有内核提供的信息。要看到代码行，请在任务所在主机的 PATH 或任务的环境中安装 py-spy，然后重新查看：</translation>
    </message>
    <message>
        <source>py-spy was refused access, so only what the kernel shows is known. To see lines of code, run this on the job&apos;s host. A container also needs --cap-add SYS_PTRACE.</source>
        <translation>py-spy 没有访问权限，因此只有内核提供的信息。要看到代码行，请在任务所在主机上运行以下命令。容器还需要 --cap-add SYS_PTRACE。</translation>
    </message>
    <message>
        <source>py-spy was refused access. To see lines of code, open a terminal as administrator, enter the job&apos;s environment and run this:</source>
        <translation>py-spy 没有访问权限。要看到代码行，请以管理员身份打开终端，进入任务所用的环境，然后运行：</translation>
    </message>
    <message>
        <source>py-spy did not answer for %1.</source>
        <translation>py-spy 读取 %1 时没有响应。</translation>
    </message>
    <message>
        <source>py-spy showed no stack for %1.</source>
        <translation>py-spy 没有给出 %1 的调用栈。</translation>
    </message>
    <message>
        <source>py-spy failed for %1: %2</source>
        <translation>py-spy 读取 %1 失败：%2</translation>
    </message>
    <message>
        <source>In the kernel: %1</source>
        <translation>内核中的位置：%1</translation>
    </message>
    <message>
        <source>(above: loader worker %1; below: the process that waits for it)</source>
        <translation>（以上为数据加载进程 %1，以下为等待它的进程）</translation>
    </message>
    <message>
        <source>Rank %1 is blocked, and does no work at all.</source>
        <translation>rank %1 已阻塞，没有任何活动。</translation>
    </message>
    <message>
        <source>Its processes are blocked, and do no work at all.</source>
        <translation>其进程已阻塞，没有任何活动。</translation>
    </message>
    <message>
        <source>Look at its stacks (trainwatch-cli stacks) before you stop it. It may never time out by itself.</source>
        <translation>停止前请先查看调用栈（trainwatch-cli stacks）。它可能永远不会自行超时。</translation>
    </message>
    <message>
        <source>There are too few points so far.</source>
        <translation>目前数据点还太少。</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Its last update was %1 ago.</source>
        <translation>上次更新在 %1前。</translation>
    </message>
    <message>
        <source>It has not been seen to make a step.</source>
        <translation>尚未看到它完成一步。</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>The loss is finite, and has not stuck at a false 0.</source>
        <translation>损失是有限值，也没有异常地停在 0。</translation>
    </message>
    <message>
        <source>No loss has been logged.</source>
        <translation>尚未记录损失。</translation>
    </message>
    <message>
        <source>Stability</source>
        <translation>稳定性</translation>
    </message>
    <message>
        <source>The loss has no lasting spike, and has not diverged.</source>
        <translation>损失没有持续的尖峰，也没有发散。</translation>
    </message>
    <message>
        <source>Evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>Eval loss shows no overfitting.</source>
        <translation>验证损失没有过拟合的迹象。</translation>
    </message>
    <message>
        <source>No eval loss has been logged.</source>
        <translation>尚未记录验证损失。</translation>
    </message>
    <message>
        <source>Learning signal</source>
        <translation>学习信号</translation>
    </message>
    <message>
        <source>Gradients are flowing.</source>
        <translation>梯度正常。</translation>
    </message>
    <message>
        <source>Policy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Steps have not slowed down.</source>
        <translation>训练速度没有变慢。</translation>
    </message>
    <message>
        <source>There is one to resume from.</source>
        <translation>有可用于续训的检查点。</translation>
    </message>
    <message>
        <source>None to resume from is in sight.</source>
        <translation>未发现可用于续训的检查点。</translation>
    </message>
    <message>
        <source>Disk space</source>
        <translation>磁盘空间</translation>
    </message>
    <message>
        <source>There is room for the next checkpoint.</source>
        <translation>足够保存下一个检查点。</translation>
    </message>
    <message>
        <source>The size of a checkpoint, or the free space, is not known yet.</source>
        <translation>尚不知道检查点的大小或剩余空间。</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>It is not running out.</source>
        <translation>没有耗尽的趋势。</translation>
    </message>
    <message>
        <source>This takes 15 minutes of watching on the job&apos;s machine.</source>
        <translation>需要在任务所在的机器上观察 15 分钟。</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时间限制</translation>
    </message>
    <message>
        <source>It will finish before the scheduler&apos;s limit.</source>
        <translation>将在调度器的时限之前完成。</translation>
    </message>
    <message>
        <source>Its finish time is not known yet.</source>
        <translation>尚不知道完成时间。</translation>
    </message>
    <message>
        <source>It shows no error that ends training.</source>
        <translation>没有导致训练终止的错误。</translation>
    </message>
    <message>
        <source>No log is known.</source>
        <translation>没有已知的日志。</translation>
    </message>
    <message>
        <source>You dismissed this: %1</source>
        <translation>你已忽略：%1</translation>
    </message>
    <message>
        <source>Last good checkpoint: epoch %1.</source>
        <translation>最后一个完好的检查点：第 %1 轮。</translation>
    </message>
    <message>
        <source>Last good checkpoint: %1.</source>
        <translation>最后一个完好的检查点：%1。</translation>
    </message>
    <message>
        <source>At step %1 of %2.</source>
        <translation>位于第 %1 步，共 %2 步。</translation>
    </message>
    <message>
        <source>At step %1.</source>
        <translation>位于第 %1 步。</translation>
    </message>
    <message>
        <source>It is no longer running.</source>
        <translation>已不再运行。</translation>
    </message>
    <message>
        <source>For %1.</source>
        <translation>已持续 %1。</translation>
    </message>
    <message>
        <source>%1 since step %2</source>
        <translation>自第 %2 步起：%1</translation>
    </message>
    <message>
        <source>Ended %1.</source>
        <translation>结束于 %1。</translation>
    </message>
    <message>
        <source>No progress for %1</source>
        <translation>已有 %1没有进展</translation>
    </message>
    <message>
        <source>It reported an error: %1.</source>
        <translation>它报告了错误：%1。</translation>
    </message>
    <message>
        <source>Has waited %1 for resources</source>
        <translation>等待资源已 %1</translation>
    </message>
    <message>
        <source>Has waited %1 behind other jobs</source>
        <translation>排在其他任务之后已 %1</translation>
    </message>
    <message>
        <source>Has waited %1</source>
        <translation>已等待 %1</translation>
    </message>
    <message>
        <source>Has waited %1: %2</source>
        <translation>已等待 %1：%2</translation>
    </message>
    <message>
        <source>Reward %1</source>
        <translation>奖励 %1</translation>
    </message>
    <message>
        <source>Eval loss %1</source>
        <translation>验证损失 %1</translation>
    </message>
    <message>
        <source>Loss %1</source>
        <translation>损失 %1</translation>
    </message>
    <message>
        <source>Cause unknown</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>By the guard: %1</source>
        <translation>由保护功能停止：%1</translation>
    </message>
    <message>
        <source>By you</source>
        <translation>由你停止</translation>
    </message>
    <message>
        <source>No task is in sight</source>
        <translation>未发现对应的任务</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1，已 %2</translation>
    </message>
    <message>
        <source>No loss to judge</source>
        <translation>没有可供判断的损失</translation>
    </message>
    <message>
        <source>No steps yet</source>
        <translation>还没有训练步</translation>
    </message>
    <message numerus="yes">
        <source>Only %n point(s) so far</source>
        <translation>
            <numerusform>目前只有 %n 个数据点</numerusform>
        </translation>
    </message>
    <message>
        <source>No loss yet</source>
        <translation>还没有损失</translation>
    </message>
    <message>
        <source>Its folder is only a guess</source>
        <translation>它的文件夹只是推测</translation>
    </message>
    <message>
        <source>The curves show no fault, but they may be another job&apos;s.</source>
        <translation>曲线没有异常，但它们可能属于另一个任务。</translation>
    </message>
    <message>
        <source>Reward is rising</source>
        <translation>奖励在上升</translation>
    </message>
    <message>
        <source>No fault, though reward has dipped lately</source>
        <translation>没有异常，但奖励最近有所回落</translation>
    </message>
    <message>
        <source>Reward is steady</source>
        <translation>奖励平稳</translation>
    </message>
    <message>
        <source>Eval loss %1, its best so far</source>
        <translation>验证损失 %1，为目前最佳</translation>
    </message>
    <message>
        <source>No fault was found</source>
        <translation>未发现异常</translation>
    </message>
    <message>
        <source>Loss is falling</source>
        <translation>损失在下降</translation>
    </message>
    <message>
        <source>No fault, though loss has risen lately</source>
        <translation>没有异常，但损失最近有所上升</translation>
    </message>
    <message>
        <source>Loss is steady</source>
        <translation>损失平稳</translation>
    </message>
    <message>
        <source>Unreachable since %1</source>
        <translation>自 %1 起无法连接</translation>
    </message>
    <message>
        <source>When last seen: %1.</source>
        <translation>最后一次看到时：%1。</translation>
    </message>
    <message>
        <source>Still reading its files</source>
        <translation>仍在读取它的文件</translation>
    </message>
    <message>
        <source>Ruined</source>
        <translation>已训崩</translation>
    </message>
    <message>
        <source>At risk</source>
        <translation>有风险</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Too early to tell</source>
        <translation>尚无法判断</translation>
    </message>
    <message>
        <source>Healthy</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>查看日志</translation>
    </message>
    <message>
        <source>Show the stacks</source>
        <translation>查看调用栈</translation>
    </message>
    <message>
        <source>Copy resume command</source>
        <translation>复制续训命令</translation>
    </message>
    <message>
        <source>See the warning</source>
        <translation>查看警告</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>GPU LOAD</source>
        <translation>GPU 利用率</translation>
    </message>
    <message>
        <source>GPU MEMORY</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>POWER</source>
        <translation>功耗</translation>
    </message>
    <message>
        <source>HOST MEMORY</source>
        <translation>系统内存</translation>
    </message>
    <message>
        <source>WHOLE MACHINE</source>
        <translation>整机内存</translation>
    </message>
    <message>
        <source>TIME</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>(gap)</source>
        <translation>（中断）</translation>
    </message>
    <message>
        <source>Nothing was recorded of this run. Trainwatch records while its window or its watcher runs.</source>
        <translation>该实验没有任何记录。Trainwatch 只在窗口或后台监控运行时记录。</translation>
    </message>
    <message>
        <source>Processor time in all: %1.</source>
        <translation>处理器时间合计：%1。</translation>
    </message>
    <message>
        <source>The history in %1 takes %2 of at most %3.</source>
        <translation>%1 中的历史记录占用 %2，上限为 %3。</translation>
    </message>
    <message>
        <source>print what the job has used of GPUs, processor and memory</source>
        <translation>输出作业的 GPU、处理器和内存用量记录</translation>
    </message>
    <message>
        <source>show the size of the history, limit it or clear it</source>
        <translation>显示历史记录的大小、设置上限或将其清除</translation>
    </message>
    <message>
        <source>--limit takes a whole number of MiB from %1 to %2.</source>
        <translation>--limit 需要 %1 到 %2 之间的整数（MiB）。</translation>
    </message>
    <message>
        <source>let the history take at most that many MiB</source>
        <translation>历史记录最多占用这么多 MiB</translation>
    </message>
    <message>
        <source>delete the history; names and notes stay</source>
        <translation>删除历史记录；名称和备注会保留</translation>
    </message>
    <message>
        <source>%1 and its mirror were both damaged. It was kept as %2, and a new history was started.</source>
        <translation>%1 及其镜像均已损坏。原文件已保存为 %2，并已开始新的历史记录。</translation>
    </message>
    <message>
        <source>NAME</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>FINISHES</source>
        <translation>预计完成</translation>
    </message>
    <message>
        <source>VERDICT</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>%1 wins, with %2. Each of its seeds beats every other run.</source>
        <translation>%1 胜出，%2。它的每个随机种子都优于其他所有实验。</translation>
    </message>
    <message>
        <source>Too close to call. %1 leads with %2, but its seeds overlap another group&apos;s.</source>
        <translation>难分高下。%1 领先，%2，但它各随机种子的结果与另一组有重叠。</translation>
    </message>
    <message>
        <source>%1 leads with %2, but one seed cannot show that this is no chance.</source>
        <translation>%1 领先，%2，但只有一个随机种子，无法排除偶然。</translation>
    </message>
    <message>
        <source>%1 leads with %2, but not all of its seeds trained soundly.</source>
        <translation>%1 领先，%2，但并非每个随机种子都训练正常。</translation>
    </message>
    <message>
        <source>%1 leads so far, with %2. Some runs are not over.</source>
        <translation>%1 暂时领先，%2。有些实验尚未结束。</translation>
    </message>
    <message>
        <source>Runs that diverged, and are left out of the ranking: %1.</source>
        <translation>已发散、不参与排名的实验：%1 个。</translation>
    </message>
    <message>
        <source>watch all your jobs with no window: notify, guard and record</source>
        <translation>不开窗口监控你的所有任务：通知、自动停止并记录</translation>
    </message>
    <message>
        <source>list what else you want to be told of</source>
        <translation>列出你自定义的通知规则</translation>
    </message>
    <message>
        <source>--under takes a folder.</source>
        <translation>--under 需要一个文件夹。</translation>
    </message>
    <message>
        <source>--add takes a rule such as &quot;eval_loss below 0.5&quot;, &quot;reward above 3&quot; or &quot;4 gpus free&quot;.</source>
        <translation>--add 需要一条规则，例如 &quot;eval_loss below 0.5&quot;、&quot;reward above 3&quot; 或 &quot;4 gpus free&quot;。</translation>
    </message>
    <message>
        <source>only the runs under that folder</source>
        <translation>仅限该文件夹下的实验</translation>
    </message>
    <message>
        <source>start it with no terminal, and return</source>
        <translation>在后台启动并立即返回</translation>
    </message>
    <message>
        <source>have the system start it</source>
        <translation>登录时由系统启动</translation>
    </message>
    <message>
        <source>say what is watching, and which jobs are guarded</source>
        <translation>显示哪些程序在监控，哪些任务设置了自动停止</translation>
    </message>
    <message>
        <source>end the watcher</source>
        <translation>结束后台监控</translation>
    </message>
    <message>
        <source>turn the stored guards off</source>
        <translation>关闭已保存的自动停止</translation>
    </message>
    <message>
        <source>add one, as &quot;eval_loss below 0.5&quot; or &quot;4 gpus free&quot;</source>
        <translation>添加一条，如 &quot;eval_loss below 0.5&quot; 或 &quot;4 gpus free&quot;</translation>
    </message>
    <message>
        <source>keep the new rule to that run</source>
        <translation>新规则仅用于该实验</translation>
    </message>
    <message>
        <source>remove the rule with that number</source>
        <translation>删除该编号的规则</translation>
    </message>
    <message>
        <source>Choose one of --background, --at-login, --status, --end and --clear-guards.</source>
        <translation>--background、--at-login、--status、--end 和 --clear-guards 只能选一个。</translation>
    </message>
    <message>
        <source>--stop-on applies only to a watcher that is being started.</source>
        <translation>--stop-on 只能在启动监控时使用。</translation>
    </message>
    <message>
        <source>--run applies only to a new rule on a metric.</source>
        <translation>--run 只能用于新添加的指标规则。</translation>
    </message>
    <message>
        <source>%1 has not logged %2 so far.</source>
        <translation>%1 至今没有记录过 %2。</translation>
    </message>
    <message>
        <source>That job has no folder yet. Try again once it has one, or leave out --run.</source>
        <translation>该任务还没有文件夹。请稍后再试，或去掉 --run。</translation>
    </message>
    <message>
        <source>Tell me when %1</source>
        <translation>当 %1 时通知我</translation>
    </message>
    <message>
        <source>You have no rules. To add one: trainwatch-cli rules --add &quot;eval_loss below 0.5&quot;</source>
        <translation>还没有规则。添加方法：trainwatch-cli rules --add &quot;eval_loss below 0.5&quot;</translation>
    </message>
    <message>
        <source>No watcher is running. To start one: trainwatch-cli watch --background</source>
        <translation>后台监控未运行。启动方法：trainwatch-cli watch --background</translation>
    </message>
    <message>
        <source>There is no rule %1. See trainwatch-cli rules.</source>
        <translation>没有第 %1 条规则。请查看 trainwatch-cli rules。</translation>
    </message>
    <message>
        <source>The checkpoint is complete, so the task is being stopped.</source>
        <translation>检查点已保存完毕，正在停止任务。</translation>
    </message>
    <message>
        <source>Watching your jobs. Ctrl-C ends this, and leaves them running.</source>
        <translation>正在监控你的任务。按 Ctrl-C 结束监控，任务不受影响。</translation>
    </message>
    <message>
        <source>Watching the runs under %1. Ctrl-C ends this, and leaves them running.</source>
        <translation>正在监控 %1 下的实验。按 Ctrl-C 结束监控，任务不受影响。</translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) will be guarded again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards</source>
        <translation>
            <numerusform>%n 个任务的自动停止会在 Trainwatch 运行时继续生效。关闭方法：trainwatch-cli watch --clear-guards</numerusform>
        </translation>
    </message>
    <message>
        <source>On another host, --under takes an absolute path.</source>
        <translation>对于其他主机，--under 需要绝对路径。</translation>
    </message>
    <message>
        <source>A window is watching while it is open</source>
        <translation>一个窗口在打开期间监控</translation>
    </message>
    <message>
        <source>A wait command is watching one run</source>
        <translation>一个 wait 命令正在监控单个实验</translation>
    </message>
    <message>
        <source>A watcher is watching all your jobs</source>
        <translation>后台监控正在监控你的所有任务</translation>
    </message>
    <message>
        <source>A watcher is watching the runs under %1</source>
        <translation>后台监控正在监控 %1 下的实验</translation>
    </message>
    <message>
        <source>%1 (pid %2, since %3).</source>
        <translation>%1（pid %2，自 %3 起）。</translation>
    </message>
    <message>
        <source>To end the watcher: trainwatch-cli watch --end</source>
        <translation>结束后台监控：trainwatch-cli watch --end</translation>
    </message>
    <message>
        <source>A watcher starts when you log in.</source>
        <translation>登录时会启动后台监控。</translation>
    </message>
    <message>
        <source>%1 will be stopped on: %2</source>
        <translation>%1 将在出现以下问题时停止：%2</translation>
    </message>
    <message>
        <source>%1 will be stopped after its next checkpoint.</source>
        <translation>%1 将在下一个检查点之后停止。</translation>
    </message>
    <message numerus="yes">
        <source>%n notification(s) have not been delivered yet.</source>
        <translation>
            <numerusform>还有 %n 条通知尚未送达。</numerusform>
        </translation>
    </message>
    <message>
        <source>A watcher that is already running keeps the TRAINWATCH_WEBHOOK that it started with.</source>
        <translation>已在运行的后台监控仍使用它启动时的 TRAINWATCH_WEBHOOK。</translation>
    </message>
    <message>
        <source>The watcher did not report that it has started. See %1.</source>
        <translation>未能确认后台监控已启动。请查看 %1。</translation>
    </message>
    <message>
        <source>Watching in the background (pid %1). To end it: trainwatch-cli watch --end</source>
        <translation>正在后台监控（pid %1）。结束方法：trainwatch-cli watch --end</translation>
    </message>
    <message>
        <source>The watcher has been asked to end, but still runs. It first finishes stopping a job.</source>
        <translation>已要求后台监控结束，但它仍在运行。它会先完成正在进行的停止操作。</translation>
    </message>
    <message>
        <source>No watcher was running.</source>
        <translation>后台监控未运行。</translation>
    </message>
    <message>
        <source>The watcher has ended. Your jobs go on running.</source>
        <translation>后台监控已结束。你的任务不受影响。</translation>
    </message>
    <message>
        <source>It is locked.</source>
        <translation>文件已被锁定。</translation>
    </message>
    <message>
        <source>The guards are off.</source>
        <translation>自动停止已关闭。</translation>
    </message>
    <message>
        <source>That watcher will not have TRAINWATCH_WEBHOOK. Store the webhook in the settings instead.</source>
        <translation>登录时启动的后台监控读不到 TRAINWATCH_WEBHOOK。请把 Webhook 保存到设置中。</translation>
    </message>
    <message>
        <source>A watcher will start when you next log in. To start one now: trainwatch-cli watch --background</source>
        <translation>下次登录时将启动后台监控。立即启动：trainwatch-cli watch --background</translation>
    </message>
    <message>
        <source>No watcher will start when you log in.</source>
        <translation>登录时不会启动后台监控。</translation>
    </message>
    <message>
        <source>webhook %1</source>
        <translation>Webhook %1</translation>
    </message>
    <message>
        <source>No notification will reach %1. %2</source>
        <translation>通知将无法送达 %1。%2</translation>
    </message>
    <message>
        <source>%1 is set but %2 is not, so it has no effect.</source>
        <translation>已设置 %1，但未设置 %2，因此它不起作用。</translation>
    </message>
    <message>
        <source>It last wrote something %1 ago.</source>
        <translation>最后一次写入是在 %1前。</translation>
    </message>
    <message>
        <source>It is %1 at step %2.</source>
        <translation>第 %2 步的值为 %1。</translation>
    </message>
    <message>
        <source>Rule %1 is not complete.</source>
        <translation>第 %1 条规则不完整。</translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) are free</source>
        <translation>
            <numerusform>%n 块 GPU 空闲</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 is below %2</source>
        <translation>%1 低于 %2</translation>
    </message>
    <message>
        <source>%1 is above %2</source>
        <translation>%1 高于 %2</translation>
    </message>
    <message>
        <source>%1 on any host</source>
        <translation>%1（任一主机）</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 in any run</source>
        <translation>%1（任一实验）</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>It has waited for a week, or too many messages were waiting.</source>
        <translation>它已等待一周，或等待发送的消息过多。</translation>
    </message>
    <message>
        <source>Look for samples with no tokens to predict, and for overflows in fp16.</source>
        <translation>请检查是否有不含可预测 token 的样本，以及 fp16 是否溢出。</translation>
    </message>
    <message>
        <source>Use the best checkpoint, not the last. More training is unlikely to help.</source>
        <translation>请使用最佳检查点，而不是最后一个。继续训练多半无益。</translation>
    </message>
    <message>
        <source>The reward has collapsed</source>
        <translation>奖励已崩塌</translation>
    </message>
    <message>
        <source>It fell from about %1 to about %2.</source>
        <translation>从约 %1 降到了约 %2。</translation>
    </message>
    <message>
        <source>Read some completions. Unless the task has become harder, go back to an earlier checkpoint, with a lower learning rate.</source>
        <translation>请查看一些生成结果。除非任务变难了，否则请回到更早的检查点，并降低学习率。</translation>
    </message>
    <message>
        <source>Reward, entropy, KL and answer length show no fault, as far as they are logged.</source>
        <translation>就已记录的数据看，奖励、熵、KL 和回答长度都没有异常。</translation>
    </message>
    <message>
        <source>It was already ruined: %1.</source>
        <translation>此前已经训崩：%1。</translation>
    </message>
    <message>
        <source>The loss is well above where it began</source>
        <translation>损失明显高于起点</translation>
    </message>
    <message>
        <source>The loss has never changed</source>
        <translation>损失从未变化</translation>
    </message>
    <message>
        <source>No rule has found a fault, but nothing shows that it is learning.</source>
        <translation>规则没有发现异常，但也没有迹象表明它在学习。</translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) held and getting nowhere.</source>
        <translation>
            <numerusform>有 %n 块 GPU 被占用却毫无进展。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The other %n running job(s) show no fault.</source>
        <translation>
            <numerusform>其余 %n 个运行中的任务未见异常。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) running, and healthy.</source>
        <translation>
            <numerusform>%n 个任务正在运行，状态良好。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 %2</source>
        <comment>jobs with a verdict</comment>
        <extracomment>A count and a verdict: &quot;3 healthy&quot;.</extracomment>
        <translation>%1 个%2</translation>
    </message>
    <message>
        <source>The others: %1.</source>
        <translation>其余任务：%1。</translation>
    </message>
    <message>
        <source>Running: %1.</source>
        <translation>运行中：%1。</translation>
    </message>
    <message>
        <source>Next finish: %1.</source>
        <translation>最早完成时间：%1。</translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) in the queue.</source>
        <translation>
            <numerusform>%n 个任务正在排队。</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing else is running.</source>
        <translation>没有其他任务在运行。</translation>
    </message>
    <message>
        <source>New ones appear here.</source>
        <translation>新任务会出现在这里。</translation>
    </message>
    <message numerus="yes">
        <source>%n job(s) need you</source>
        <translation>
            <numerusform>%n 个任务需要你处理</numerusform>
        </translation>
    </message>
    <message>
        <source>No job is running</source>
        <translation>没有任务在运行</translation>
    </message>
    <message>
        <source>You can walk away</source>
        <translation>可以放心离开</translation>
    </message>
    <message>
        <source>No job needs you</source>
        <translation>没有任务需要你处理</translation>
    </message>
    <message>
        <source>d MMM</source>
        <extracomment>A Qt date format.</extracomment>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>local</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>%1 cannot be reached.</source>
        <translation>无法连接 %1。</translation>
    </message>
    <message>
        <source>A process out of sight</source>
        <translation>不可见的进程</translation>
    </message>
    <message>
        <source>Probably %1</source>
        <translation>可能是 %1</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Not answering</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Health: %1</source>
        <translation>健康状态：%1</translation>
    </message>
    <message>
        <source>Load %1</source>
        <translation>利用率 %1</translation>
    </message>
    <message>
        <source>Memory %1 of %2</source>
        <translation>显存 %1 / %2</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>%1 块空闲</translation>
    </message>
    <message>
        <source>none free</source>
        <translation>无空闲</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 个排队中</translation>
    </message>
    <message>
        <source>Since %1</source>
        <translation>自 %1 起</translation>
    </message>
    <message>
        <source>%1 free at %2</source>
        <translation>%2 时有 %1 块空闲</translation>
    </message>
    <message>
        <source>None was free at %1</source>
        <translation>%1 时无空闲</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>No GPU is free</source>
        <translation>没有空闲的 GPU</translation>
    </message>
    <message>
        <source>No NPU is free</source>
        <translation>没有空闲的 NPU</translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s) free</source>
        <translation>
            <numerusform>%n 块 GPU 空闲</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n NPU(s) free</source>
        <translation>
            <numerusform>%n 块 NPU 空闲</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 GPUs and NPUs are free</source>
        <translation>%1 块 GPU 和 NPU 空闲</translation>
    </message>
    <message>
        <source>%1 on this machine</source>
        <translation>本机 %1 块</translation>
    </message>
    <message>
        <source>and more on other hosts</source>
        <translation>其他主机上还有</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <comment>free devices on a host</comment>
        <translation>%2 上 %1 块</translation>
    </message>
    <message>
        <source>It will stop any job that it finds on: %1</source>
        <translation>它发现的任何任务出现以下情况时都会被停止：%1</translation>
    </message>
    <message>
        <source>The guards will act again whenever Trainwatch runs. To end that: trainwatch-cli watch --clear-guards</source>
        <translation>只要 Trainwatch 再次运行，保护功能就会继续生效。如需关闭：trainwatch-cli watch --clear-guards</translation>
    </message>
    <message>
        <source>Its log shows an error, and no step since</source>
        <translation>日志中出现错误，此后没有新的训练步</translation>
    </message>
    <message>
        <source>A formula has at most %1 characters.</source>
        <translation>公式最多 %1 个字符。</translation>
    </message>
    <message>
        <source>“%1” cannot stand here.</source>
        <translation>此处不能是“%1”。</translation>
    </message>
    <message>
        <source>This quotation mark is never closed.</source>
        <translation>这个引号没有闭合。</translation>
    </message>
    <message>
        <source>A tag or a number must follow.</source>
        <translation>后面还需要一个指标或数字。</translation>
    </message>
    <message>
        <source>This bracket is never closed.</source>
        <translation>这个括号没有闭合。</translation>
    </message>
    <message>
        <source>There is no function “%1”. There are %2.</source>
        <translation>没有函数“%1”。可用的函数：%2。</translation>
    </message>
    <message>
        <source>“%1” has the wrong number of arguments.</source>
        <translation>“%1”的参数个数不对。</translation>
    </message>
    <message>
        <source>A comma only separates a function&apos;s arguments. Write decimals with a point.</source>
        <translation>逗号只用于分隔函数的参数。小数请用小数点。</translation>
    </message>
    <message>
        <source>“latest” takes one tag, as in latest(eval_loss).</source>
        <translation>“latest”只接受一个指标，例如 latest(eval_loss)。</translation>
    </message>
    <message>
        <source>Write %1 for the tag, or put spaces around the sign to calculate.</source>
        <translation>若指的是指标，请写成 %1；若要计算，请在运算符两侧加空格。</translation>
    </message>
    <message>
        <source>“%1” fits several tags. Write one of them: %2</source>
        <translation>“%1”对应多个指标，请写明其中一个：%2</translation>
    </message>
    <message>
        <source>No tag or role “%1” has been logged.</source>
        <translation>没有记录过名为“%1”的指标。</translation>
    </message>
    <message>
        <source>X: %1</source>
        <translation>X：%1</translation>
    </message>
    <message>
        <source>Computing…</source>
        <translation>正在计算…</translation>
    </message>
    <message>
        <source>The tags have no step in common. Try latest(…) around one.</source>
        <translation>这些指标没有共同的步。可以给其中一个加上 latest(…)。</translation>
    </message>
    <message>
        <source>Missing for %1 of %2 runs. %3</source>
        <translation>%2 个实验中有 %1 个缺少此曲线。%3</translation>
    </message>
    <message>
        <source>All seeds</source>
        <translation>所有种子</translation>
    </message>
    <message>
        <source>%1 with %2</source>
        <comment>settings</comment>
        <translation>%1、%2</translation>
    </message>
    <message>
        <source>Comparing %1 runs</source>
        <translation>对比 %1 个实验</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>%1 wins.</source>
        <translation>%1 胜出。</translation>
    </message>
    <message>
        <source>%1. All %2 of its seeds beat every other run.</source>
        <translation>%1。它的 %2 个种子均优于其他所有实验。</translation>
    </message>
    <message>
        <source>Too close to call.</source>
        <translation>难分高下。</translation>
    </message>
    <message>
        <source>%1 leads with %2 %3, but its seeds overlap another group&apos;s.</source>
        <translation>%1 以%2 %3 领先，但其种子的范围与另一组重叠。</translation>
    </message>
    <message>
        <source>%1 leads.</source>
        <translation>%1 领先。</translation>
    </message>
    <message>
        <source>%1. One seed cannot rule out chance.</source>
        <translation>%1。仅一个种子无法排除偶然。</translation>
    </message>
    <message>
        <source>No clear winner.</source>
        <translation>没有明确的胜者。</translation>
    </message>
    <message>
        <source>%1 leads with %2 %3, but not all of its seeds trained soundly.</source>
        <translation>%1 以%2 %3 领先，但并非所有种子都训练正常。</translation>
    </message>
    <message>
        <source>%1 leads so far.</source>
        <translation>%1 暂时领先。</translation>
    </message>
    <message>
        <source>%1. Some runs are not over.</source>
        <translation>%1。部分实验尚未结束。</translation>
    </message>
    <message>
        <source>They are not ranked, because their data or task types differ.</source>
        <translation>数据或任务类型不同，因此不作排名。</translation>
    </message>
    <message>
        <source>%1 on average, from %2 to %3.</source>
        <translation>平均%1，范围为 %2 至 %3。</translation>
    </message>
    <message>
        <source>They have no result in common to be ranked by.</source>
        <translation>这些实验没有可用于排名的共同结果。</translation>
    </message>
    <message numerus="yes">
        <source>%n more setting(s)</source>
        <translation>
            <numerusform>另外 %n 项设置</numerusform>
        </translation>
    </message>
    <message>
        <source>The runs cover %1.</source>
        <translation>实验涵盖 %1。</translation>
    </message>
    <message>
        <source>The runs differ in %1.</source>
        <translation>这些实验的不同之处：%1。</translation>
    </message>
    <message>
        <source>diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>from %1, or diverged</source>
        <translation>不低于 %1，或已发散</translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) diverged, and are left out of the means.</source>
        <translation>
            <numerusform>%n 个实验已发散，不计入平均值。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) diverged, and are not ranked.</source>
        <translation>
            <numerusform>%n 个实验已发散，不参与排名。</numerusform>
        </translation>
    </message>
    <message>
        <source>Showing %1 of %2 runs: %3</source>
        <translation>显示 %2 个实验中的 %1 个：%3</translation>
    </message>
    <message>
        <source>, </source>
        <comment>in a list</comment>
        <translation>、</translation>
    </message>
    <message>
        <source>learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>%1 learning rates</source>
        <translation>%1 个学习率</translation>
    </message>
    <message>
        <source>LoRA rank</source>
        <translation>LoRA 秩</translation>
    </message>
    <message>
        <source>%1 LoRA ranks</source>
        <translation>%1 个 LoRA 秩</translation>
    </message>
    <message>
        <source>batch per device</source>
        <translation>单卡批处理大小</translation>
    </message>
    <message>
        <source>batch size</source>
        <translation>批处理大小</translation>
    </message>
    <message>
        <source>%1 batch sizes</source>
        <translation>%1 个批处理大小</translation>
    </message>
    <message>
        <source>weight decay</source>
        <translation>权重衰减</translation>
    </message>
    <message>
        <source>model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>%1 models</source>
        <translation>%1 个模型</translation>
    </message>
    <message>
        <source>seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>%1 seeds</source>
        <translation>%1 个种子</translation>
    </message>
    <message>
        <source>eval reward</source>
        <translation>验证奖励</translation>
    </message>
    <message>
        <source>reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>eval loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>eval accuracy</source>
        <translation>验证准确率</translation>
    </message>
    <message>
        <source>eval reward accuracy</source>
        <translation>验证奖励准确率</translation>
    </message>
    <message>
        <source>%1 values of %2</source>
        <translation>%1 个 %2 取值</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <comment>the end of a list</comment>
        <translation>%1、%2</translation>
    </message>
    <message>
        <source>Best %1</source>
        <translation>最佳%1</translation>
    </message>
    <message>
        <source>%1 %2 at step %3</source>
        <translation>%1 %2，第 %3 步</translation>
    </message>
    <message>
        <source>%1 diverged</source>
        <translation>%1 已发散</translation>
    </message>
    <message>
        <source>%1 leads with %2 %3, but another run is as good.</source>
        <translation>%1 以%2 %3 领先，但另有实验与之相当。</translation>
    </message>
    <message>
        <source>--html takes a file.</source>
        <translation>--html 需要一个文件。</translation>
    </message>
    <message>
        <source>write a web page with the charts into that file</source>
        <translation>把带图表的网页写入该文件</translation>
    </message>
    <message>
        <source>Line: mean of the seeds. Band: their lowest to highest.</source>
        <translation>线：各种子的平均值。色带：最低至最高。</translation>
    </message>
    <message>
        <source>X is the step, unless the title names another. A bold line over a pale one is its trend.</source>
        <translation>除非标题另有说明，X 轴均为步数。浅色曲线上的粗线是它的趋势。</translation>
    </message>
    <message>
        <source>Of %1 charts, at most %2 are shown.</source>
        <translation>共 %1 个图表，最多显示 %2 个。</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>Eval loss</source>
        <translation>验证损失</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>As of %1. Made by Trainwatch %2, with secrets masked.</source>
        <translation>截至 %1。由 Trainwatch %2 生成，密钥已隐藏。</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Key settings</source>
        <translation>关键设置</translation>
    </message>
    <message>
        <source>Key settings that all runs share</source>
        <translation>所有实验共有的关键设置</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>At step</source>
        <translation>所在步</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Winner</source>
        <translation>胜出</translation>
    </message>
    <message>
        <source>Its next step is overdue.</source>
        <translation>下一步迟迟没有出现。</translation>
    </message>
    <message>
        <source>That is longer than usual, but it may be only a pause.</source>
        <translation>比平时久，但也可能只是暂时停顿。</translation>
    </message>
    <message>
        <source>It is idle, while the stalled task&apos;s other devices are busy.</source>
        <translation>它没有负载，而这个停滞任务的其他设备都在忙。</translation>
    </message>
    <message>
        <source>%1 idle</source>
        <translation>%1 无负载</translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s)</source>
        <translation>
            <numerusform>%n 块 GPU</numerusform>
        </translation>
    </message>
    <message>
        <source>Held by you, for %1</source>
        <translation>已被你挂起 %1</translation>
    </message>
    <message>
        <source>Held by an administrator, for %1</source>
        <translation>已被管理员挂起 %1</translation>
    </message>
    <message>
        <source>Has waited %1 for a job that it depends on</source>
        <translation>已等待所依赖的作业 %1</translation>
    </message>
    <message>
        <source>Has waited %1 for its start time</source>
        <translation>未到开始时间，已等待 %1</translation>
    </message>
    <message>
        <source>%1 leads with %2, but a run that ended early was ahead of it.</source>
        <translation>%1 以 %2 领先，但有一个提前结束的实验当时比它更好。</translation>
    </message>
    <message>
        <source>%1 leads with %2 %3, but a run that ended early was ahead of it.</source>
        <translation>%1 以%2 %3 领先，但有一个提前结束的实验当时比它更好。</translation>
    </message>
    <message numerus="yes">
        <source>%n run(s) ended early.</source>
        <translation>
            <numerusform>%n 个实验提前结束。</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 is in use by another program, and will be read when it is free.</source>
        <translation>%1 正被其他程序使用，空闲后会再读取。</translation>
    </message>
    <message>
        <source>Trainwatch cannot start a thread: this machine has run out of memory.</source>
        <translation>Trainwatch 无法启动线程：本机内存已耗尽。</translation>
    </message>
    <message>
        <source>Windows starts no command of more than 260 characters at login.</source>
        <translation>Windows 登录时不会启动超过 260 个字符的命令。</translation>
    </message>
    <message>
        <source>The command is written for PowerShell.</source>
        <translation>这条命令按 PowerShell 的语法书写。</translation>
    </message>
    <message>
        <source>Trainwatch has run out of memory.</source>
        <translation>Trainwatch 的内存已耗尽。</translation>
    </message>
    <message>
        <source>WSL is running too. See trainwatch-cli tasks --host wsl/%1</source>
        <translation>WSL 也在运行。请查看 trainwatch-cli tasks --host wsl/%1</translation>
    </message>
    <message>
        <source>%1 is asleep. %2</source>
        <translation>%1 正在休眠。%2</translation>
    </message>
    <message>
        <source>It runs %1, and Trainwatch can watch only Linux from another machine. Run Trainwatch there instead.</source>
        <translation>它运行的是 %1，而 Trainwatch 只能远程监控 Linux。请直接在那台机器上运行 Trainwatch。</translation>
    </message>
    <message>
        <source>Trainwatch never keeps WSL awake, and connects again when you next use it.</source>
        <translation>Trainwatch 不会阻止 WSL 休眠，下次使用 WSL 时会重新连接。</translation>
    </message>
    <message>
        <source>Wake WSL</source>
        <translation>唤醒 WSL</translation>
    </message>
    <message>
        <source>WSL asleep since %1</source>
        <translation>WSL 自 %1 起休眠</translation>
    </message>
    <message>
        <source>Asleep</source>
        <translation>休眠中</translation>
    </message>
    <message>
        <source>kill the processes at once</source>
        <translation>立即强制结束进程</translation>
    </message>
    <message>
        <source>the seconds between asking the processes to end and killing them</source>
        <translation>从请求进程结束到强制结束之间的秒数</translation>
    </message>
    <message>
        <source>They get Ctrl-C if that harms no other program, and are otherwise forced at once. Stop these processes? [y/N]</source>
        <translation>若不影响其他程序，会向它们发送 Ctrl-C，否则立即强制结束。停止这些进程？[y/N]</translation>
    </message>
    <message>
        <source>This task belongs to %1. To stop it, run Trainwatch as administrator.</source>
        <translation>此任务属于 %1。要停止它，请以管理员身份运行 Trainwatch。</translation>
    </message>
    <message>
        <source>another user</source>
        <translation>其他用户</translation>
    </message>
    <message>
        <source>WSL is asleep</source>
        <translation>WSL 正在休眠</translation>
    </message>
    <message>
        <source>Next time, add `&gt; train.log 2&gt;&amp;1` to the command.</source>
        <translation>下次可在命令后加上 `&gt; train.log 2&gt;&amp;1`。</translation>
    </message>
</context>
<context>
    <name>tw::Actions</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Open folder…</source>
        <translation>打开目录(&amp;O)…</translation>
    </message>
    <message>
        <source>Open log or event &amp;file…</source>
        <translation>打开日志或事件文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Try the &amp;demo</source>
        <translation>试用演示(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Find metric or argument</source>
        <translation>查找指标或参数(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Refresh</source>
        <translation>刷新(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Pause updates</source>
        <translation>暂停更新(&amp;P)</translation>
    </message>
    <message>
        <source>Show other &amp;users&apos; tasks</source>
        <translation>显示其他用户的任务(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>实验(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Copy command</source>
        <translation>复制运行命令(&amp;C)</translation>
    </message>
    <message>
        <source>Show &amp;folder</source>
        <translation>显示所在目录(&amp;F)</translation>
    </message>
    <message>
        <source>Open &amp;log in my viewer</source>
        <translation>用默认程序打开日志(&amp;L)</translation>
    </message>
    <message>
        <source>Open in &amp;TensorBoard</source>
        <translation>在 TensorBoard 中打开(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Stop…</source>
        <translation>停止(&amp;S)…</translation>
    </message>
    <message>
        <source>For&amp;get this run</source>
        <translation>从列表中移除(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;About Trainwatch</source>
        <translation>关于 Trainwatch(&amp;A)</translation>
    </message>
    <message>
        <source>Copy &amp;report</source>
        <translation>复制报告(&amp;R)</translation>
    </message>
    <message>
        <source>Stop it on a &amp;NaN or zero loss</source>
        <translation>损失为 NaN 或零时自动停止(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Export charts…</source>
        <translation>导出图表(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Copy charts</source>
        <translation>复制图表(&amp;C)</translation>
    </message>
    <message>
        <source>Export d&amp;ata…</source>
        <translation>导出数据(&amp;A)…</translation>
    </message>
    <message>
        <source>Export &amp;table…</source>
        <translation>导出表格(&amp;T)…</translation>
    </message>
    <message>
        <source>Co&amp;mpare the listed runs</source>
        <translation>对比列表中的实验(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Hosts…</source>
        <translation>主机(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>设置(&amp;S)…</translation>
    </message>
    <message>
        <source>Compare with the &amp;previous run</source>
        <translation>与上一次实验对比(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Attach folder…</source>
        <translation>关联目录(&amp;A)…</translation>
    </message>
    <message>
        <source>Attach l&amp;og…</source>
        <translation>关联日志(&amp;O)…</translation>
    </message>
    <message>
        <source>Show stac&amp;ks</source>
        <translation>查看调用栈(&amp;K)</translation>
    </message>
    <message>
        <source>Nam&amp;e, note and tags…</source>
        <translation>名称、备注和标签(&amp;E)…</translation>
    </message>
    <message>
        <source>Tell me &amp;when…</source>
        <translation>设置通知规则(&amp;W)…</translation>
    </message>
    <message>
        <source>Menu</source>
        <translation>菜单</translation>
    </message>
    <message>
        <source>All &amp;jobs</source>
        <translation>全部任务(&amp;J)</translation>
    </message>
    <message>
        <source>Ru&amp;nning tasks</source>
        <translation>运行中任务(&amp;N)</translation>
    </message>
    <message>
        <source>F&amp;ind a run or a note</source>
        <translation>查找实验或备注(&amp;I)</translation>
    </message>
    <message>
        <source>Si&amp;de list</source>
        <translation>侧边列表(&amp;D)</translation>
    </message>
    <message>
        <source>Mar&amp;k ended jobs as seen</source>
        <translation>将已结束的任务标为已读(&amp;K)</translation>
    </message>
    <message>
        <source>N&amp;ew chart…</source>
        <translation>新建图表(&amp;E)…</translation>
    </message>
    <message>
        <source>Export as a &amp;web page…</source>
        <translation>导出为网页(&amp;W)…</translation>
    </message>
</context>
<context>
    <name>tw::AddChartTile</name>
    <message>
        <source>Add chart</source>
        <translation>添加图表</translation>
    </message>
</context>
<context>
    <name>tw::AllJobsButton</name>
    <message numerus="yes">
        <source>%n need(s) you</source>
        <translation>
            <numerusform>%n 个待处理</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 个运行中</translation>
    </message>
    <message>
        <source>All jobs</source>
        <translation>全部任务</translation>
    </message>
</context>
<context>
    <name>tw::Banner</name>
    <message numerus="yes">
        <source>%1 (and %n more)</source>
        <translation>
            <numerusform>%1（另有 %n 条）</numerusform>
        </translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一条</translation>
    </message>
</context>
<context>
    <name>tw::BusDisplay</name>
    <message>
        <source>Show the run</source>
        <translation>查看实验</translation>
    </message>
</context>
<context>
    <name>tw::ChartEditor</name>
    <message>
        <source>Add chart</source>
        <translation>添加图表</translation>
    </message>
    <message>
        <source>Edit chart</source>
        <translation>编辑图表</translation>
    </message>
    <message>
        <source>Add a line</source>
        <translation>添加曲线</translation>
    </message>
    <message>
        <source>As in the other charts</source>
        <translation>与其他图表相同</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>X axis</source>
        <translation>X 轴</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Show for</source>
        <translation>适用于</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Runs without a project</source>
        <translation>不属于任何项目的实验</translation>
    </message>
    <message>
        <source>Runs of the project %1</source>
        <translation>项目 %1 的实验</translation>
    </message>
    <message>
        <source>Runs whose task type is unknown</source>
        <translation>任务类型未知的实验</translation>
    </message>
    <message>
        <source>All %1 runs</source>
        <translation>所有 %1 实验</translation>
    </message>
    <message>
        <source>A tag or a formula</source>
        <translation>指标或公式</translation>
    </message>
    <message>
        <source>Remove this line</source>
        <translation>移除这条曲线</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>曲线 %1</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>The chart appears here as you type.</source>
        <translation>输入时图表会显示在这里。</translation>
    </message>
    <message>
        <source>Examples: exp(eval_loss), chosen - rejected</source>
        <translation>示例：exp(eval_loss)、chosen - rejected</translation>
    </message>
    <message>
        <source>The Down key lists the names. Tags are combined only at the steps that they share.</source>
        <translation>按向下键可列出名称。多个指标只在它们共有的步上参与计算。</translation>
    </message>
</context>
<context>
    <name>tw::ChartExport</name>
    <message>
        <source>moving average %1</source>
        <translation>滑动平均 %1</translation>
    </message>
    <message>
        <source>bold over pale: the trend</source>
        <translation>浅线上的粗线为趋势</translation>
    </message>
</context>
<context>
    <name>tw::ChartView</name>
    <message>
        <source>No points in this range. Double-click to see all.</source>
        <translation>此范围内没有数据点。双击可查看全部。</translation>
    </message>
</context>
<context>
    <name>tw::CheckList</name>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Found a problem</source>
        <translation>发现问题</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
</context>
<context>
    <name>tw::CheckpointsSection</name>
    <message>
        <source>The next save is at step %1.</source>
        <translation>下次保存在第 %1 步。</translation>
    </message>
    <message>
        <source>%1 is free on the disk.</source>
        <translation>磁盘剩余 %1。</translation>
    </message>
    <message>
        <source>%1 is free: room for %2 more.</source>
        <translation>剩余 %1，还能再存 %2 个。</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>%1, since deleted.</source>
        <translation>%1，该检查点已被删除。</translation>
    </message>
    <message>
        <source>%1, which has no usable checkpoint.</source>
        <translation>%1，该步没有可用的检查点。</translation>
    </message>
    <message>
        <source>%1. Step %2 had %3, but was deleted.</source>
        <translation>%1。第 %2 步为 %3，但检查点已被删除。</translation>
    </message>
    <message>
        <source>%1. Step %2 had %3, but has no good checkpoint.</source>
        <translation>%1。第 %2 步为 %3，但没有完好的检查点。</translation>
    </message>
    <message>
        <source>By %1 it is step %2.</source>
        <translation>按 %1 则是第 %2 步。</translation>
    </message>
    <message>
        <source>%1 (of step %2)</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>saved after the fault</source>
        <translation>保存于异常之后</translation>
    </message>
    <message>
        <source>removed at the next save</source>
        <translation>下次保存时将被删除</translation>
    </message>
    <message>
        <source>adapter</source>
        <translation>适配器</translation>
    </message>
    <message>
        <source>full weights</source>
        <translation>全量权重</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Written</source>
        <translation>写入时间</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Copy command to resume from %1</source>
        <translation>复制从第 %1 步续训的命令</translation>
    </message>
    <message>
        <source>Copy path of %1</source>
        <translation>复制 %1 的路径</translation>
    </message>
    <message>
        <source>Copy path of step %1</source>
        <translation>复制第 %1 步的路径</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Copy command to chat with step %1</source>
        <translation>复制与第 %1 步模型对话的命令</translation>
    </message>
    <message>
        <source>Copy command to merge the adapter of step %1</source>
        <translation>复制合并第 %1 步适配器的命令</translation>
    </message>
    <message>
        <source>Metric to rank by</source>
        <translation>用于排序的指标</translation>
    </message>
    <message>
        <source>Its log says that step %1 was saved, but that folder is not in sight.</source>
        <translation>日志显示第 %1 步已保存，但找不到该目录。</translation>
    </message>
    <message>
        <source>No checkpoint has been saved yet.</source>
        <translation>还没有保存检查点。</translation>
    </message>
    <message>
        <source>No checkpoint is in sight.</source>
        <translation>未找到检查点。</translation>
    </message>
    <message>
        <source>Best by</source>
        <translation>最佳依据</translation>
    </message>
    <message>
        <source>Copy best path</source>
        <translation>复制最佳路径</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
</context>
<context>
    <name>tw::CloseQuestion</name>
    <message>
        <source>Stop watching</source>
        <translation>停止监控</translation>
    </message>
    <message>
        <source>Go on watching</source>
        <translation>继续监控</translation>
    </message>
    <message numerus="yes">
        <source>Your %n job(s) will go on running either way. A watcher in the background can tell you when a job ends or goes wrong.</source>
        <translation>
            <numerusform>无论如何选择，你的 %n 个任务都会继续运行。后台监控可以在任务结束或出问题时通知你。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Without it, the guard on %n job(s) does nothing until Trainwatch runs again.</source>
        <translation>
            <numerusform>如果停止监控，%n 个任务的自动停止要等 Trainwatch 再次运行才会生效。</numerusform>
        </translation>
    </message>
    <message>
        <source>Go on watching after the window closes?</source>
        <translation>关闭窗口后继续监控吗？</translation>
    </message>
    <message>
        <source>Your answer is remembered. You can change it, and end the watcher, in Settings under Watching.</source>
        <translation>你的选择会被记住。可在“设置 &gt; 后台监控”中更改，或结束后台监控。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>tw::ComparisonController</name>
    <message>
        <source>Only the first %1 runs are compared. Filter the list to choose others.</source>
        <translation>只对比了前 %1 个实验。可筛选列表来选择其他实验。</translation>
    </message>
    <message>
        <source>No earlier run is listed. Open one to compare with it.</source>
        <translation>列表中没有更早的实验。打开一个即可与之对比。</translation>
    </message>
</context>
<context>
    <name>tw::ComparisonHeader</name>
    <message>
        <source>Updates are paused. Resume</source>
        <translation>更新已暂停。继续</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>More commands</source>
        <translation>更多命令</translation>
    </message>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
    <message>
        <source>Open the best run</source>
        <translation>打开最佳实验</translation>
    </message>
</context>
<context>
    <name>tw::CursorValuesBox</name>
    <message>
        <source>last of %1, from %2 to %3, and not all finite</source>
        <translation>%1 个值中的最后一个，范围 %2 至 %3，含非有限值</translation>
    </message>
    <message>
        <source>last of %1, from %2 to %3</source>
        <translation>%1 个值中的最后一个，范围 %2 至 %3</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 (raw %2)</source>
        <translation>%1（原始值 %2）</translation>
    </message>
    <message>
        <source>%1, step %2</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>epoch</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>token 数</translation>
    </message>
    <message>
        <source>since the start</source>
        <translation>距开始</translation>
    </message>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>%1, raw</source>
        <translation>%1（原始）</translation>
    </message>
    <message>
        <source>%1, smoothed</source>
        <translation>%1（平滑）</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>%1 more, further from the pointer</source>
        <translation>另有 %1 条离指针较远</translation>
    </message>
</context>
<context>
    <name>tw::DeviceTable</name>
    <message>
        <source>Accelerators</source>
        <translation>加速卡</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>NPU memory</source>
        <translation>NPU 显存</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>功耗</translation>
    </message>
    <message>
        <source>Temp.</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Held by</source>
        <translation>占用者</translation>
    </message>
    <message>
        <source>A process that cannot be seen from here</source>
        <translation>此处不可见的进程</translation>
    </message>
    <message>
        <source>pid %1</source>
        <translation>pid %1</translation>
    </message>
    <message>
        <source>Probably %1</source>
        <translation>可能是 %1</translation>
    </message>
    <message>
        <source>Probably this task</source>
        <translation>可能是本任务</translation>
    </message>
    <message>
        <source>This task</source>
        <translation>本任务</translation>
    </message>
    <message>
        <source>This task, rank %1</source>
        <translation>本任务，rank %1</translation>
    </message>
    <message>
        <source>Its load is %1%, while the task&apos;s other devices are near %2%.</source>
        <translation>其利用率为 %1%，而本任务的其他设备约为 %2%。</translation>
    </message>
    <message>
        <source>It draws %1 W, while the task&apos;s other devices draw about %2 W.</source>
        <translation>其功耗为 %1 W，而本任务的其他设备约为 %2 W。</translation>
    </message>
    <message>
        <source>The last %1 readings, from zero to the most that the device allows</source>
        <translation>最近 %1 次读数，纵轴从零到设备上限</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Not answering</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Health: %1</source>
        <translation>健康状态：%1</translation>
    </message>
    <message>
        <source>Odd one out</source>
        <translation>与其他卡不一致</translation>
    </message>
    <message>
        <source>Idle while the others are busy</source>
        <translation>无负载，其他设备都在忙</translation>
    </message>
</context>
<context>
    <name>tw::DevicesPanel</name>
    <message>
        <source>No GPU or NPU was found.</source>
        <translation>未发现 GPU 或 NPU。</translation>
    </message>
    <message numerus="yes">
        <source>%n host(s) unreachable</source>
        <translation>
            <numerusform>%n 台主机无法连接</numerusform>
        </translation>
    </message>
    <message>
        <source>GPUs and hosts</source>
        <translation>GPU 和主机</translation>
    </message>
    <message>
        <source>Add a host</source>
        <translation>添加主机</translation>
    </message>
</context>
<context>
    <name>tw::DifferencePanel</name>
    <message>
        <source>against</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>First run</source>
        <translation>第一个实验</translation>
    </message>
    <message>
        <source>Second run</source>
        <translation>第二个实验</translation>
    </message>
    <message>
        <source>No setting differs, but for paths, ports and times.</source>
        <translation>除路径、端口和时间外，设置完全相同。</translation>
    </message>
    <message>
        <source>Settings that differ: %1</source>
        <translation>不同的设置：%1 项</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>The settings have not been read yet.</source>
        <translation>尚未读取设置。</translation>
    </message>
    <message>
        <source>The trainers differ, and only the settings that both have can be compared.</source>
        <translation>训练框架不同，只能对比两者共有的设置。</translation>
    </message>
</context>
<context>
    <name>tw::Engine</name>
    <message>
        <source>It cannot be stopped until %1 can be reached.</source>
        <translation>连上 %1 之前无法停止。</translation>
    </message>
    <message>
        <source>This run cannot be stopped from here: no task in sight is known to write it. Stop it where it was started.</source>
        <translation>无法从这里停止这个实验：没有找到正在写入它的任务。请到启动它的地方停止。</translation>
    </message>
    <message>
        <source>This run is not running.</source>
        <translation>该实验未在运行。</translation>
    </message>
</context>
<context>
    <name>tw::Exporter</name>
    <message>
        <source>The picture has only the first %1 charts. Use the filter to choose others.</source>
        <translation>图片只包含前 %1 张图表。可用筛选来选择其他图表。</translation>
    </message>
    <message>
        <source>Not all points have been read yet. Export again in a moment.</source>
        <translation>数据点尚未读完，请稍后再导出。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
</context>
<context>
    <name>tw::FindingCard</name>
    <message>
        <source>Show in log</source>
        <translation>在日志中查看</translation>
    </message>
    <message>
        <source>Show on chart</source>
        <translation>在图表中查看</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Show stacks</source>
        <translation>查看调用栈</translation>
    </message>
</context>
<context>
    <name>tw::FolderPicker</name>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>This folder is empty.</source>
        <translation>这个目录是空的。</translation>
    </message>
    <message>
        <source>Choose a run, a folder of runs, or a log.</source>
        <translation>请选择实验、包含多个实验的目录或日志。</translation>
    </message>
    <message>
        <source>Open on %1</source>
        <translation>在 %1 上打开</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Contents of the folder</source>
        <translation>目录的内容</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>上一级</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>tw::FormulaField</name>
    <message>
        <source>%1 is %2</source>
        <translation>%1 即 %2</translation>
    </message>
    <message>
        <source>Character %1: %2</source>
        <translation>第 %1 个字符：%2</translation>
    </message>
</context>
<context>
    <name>tw::GeneralPage</name>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Show those of other users</source>
        <translation>显示其他用户的任务</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Add or remove…</source>
        <translation>添加或移除…</translation>
    </message>
    <message>
        <source>X axis</source>
        <translation>X 轴</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>训练轮数</translation>
    </message>
    <message>
        <source>Relative time</source>
        <translation>相对时间</translation>
    </message>
    <message>
        <source>Clock time</source>
        <translation>实际时间</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>token 数</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Y axis</source>
        <translation>Y 轴</translation>
    </message>
    <message>
        <source>Logarithmic</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Ignore outliers</source>
        <translation>忽略离群值</translation>
    </message>
    <message>
        <source>TensorBoard</source>
        <translation>TensorBoard</translation>
    </message>
    <message>
        <source>The path of its program</source>
        <translation>程序的路径</translation>
    </message>
    <message>
        <source>If empty, it is looked for on PATH, and then in the job&apos;s own Python environment.</source>
        <translation>留空则先在 PATH 中查找，再到任务自己的 Python 环境中查找。</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
</context>
<context>
    <name>tw::HistogramCharts</name>
    <message>
        <source>No values</source>
        <translation>没有数值</translation>
    </message>
    <message>
        <source>median %1, from %2 to %3, count %4</source>
        <translation>中位数 %1，范围 %2 至 %3，数量 %4</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Values at this step</source>
        <translation>此步的数值分布</translation>
    </message>
    <message>
        <source>from %1 to %2, count %3</source>
        <translation>%1 至 %2，数量 %3</translation>
    </message>
    <message>
        <source>Spread over steps</source>
        <translation>分布随步数的变化</translation>
    </message>
    <message>
        <source>the median, the middle 38%, 68% and 87%, and all values</source>
        <translation>中位数，中间的 38%、68% 和 87%，以及全部数值</translation>
    </message>
</context>
<context>
    <name>tw::HistoryPage</name>
    <message>
        <source>Size limit</source>
        <translation>大小上限</translation>
    </message>
    <message>
        <source>Clear the history…</source>
        <translation>清除历史记录…</translation>
    </message>
    <message>
        <source>Clear the history</source>
        <translation>清除历史记录</translation>
    </message>
    <message>
        <source>Delete all recorded figures and all copies of remote runs? Your names and notes, and the runs&apos; own files, stay.</source>
        <translation>要删除所有已记录的数据和远程实验的副本吗？你的名称和备注以及实验自身的文件都会保留。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Trainwatch records what your jobs use: GPU load, memory and power, the processor and host memory. It also keeps a copy of your remote runs. Only you can read them.</source>
        <translation>Trainwatch 会记录你的作业的资源用量：GPU 利用率、显存和功耗，以及处理器和系统内存，还会保存远程实验的副本。这些内容只有你能读取。</translation>
    </message>
    <message>
        <source>At the limit, old samples are thinned. Their peaks are kept.</source>
        <translation>达到上限后，旧的采样会被稀疏化，峰值会保留。</translation>
    </message>
    <message>
        <source>The history is empty.</source>
        <translation>历史记录为空。</translation>
    </message>
    <message>
        <source>The history takes %1 in %2.</source>
        <translation>历史记录位于 %2，占用 %1。</translation>
    </message>
</context>
<context>
    <name>tw::HostsDialog</name>
    <message>
        <source>Type the address of the dashboard, such as http://head:8265.</source>
        <translation>请输入仪表板的地址，如 http://head:8265。</translation>
    </message>
    <message>
        <source>Type the name or the id of the container.</source>
        <translation>请输入容器的名称或 ID。</translation>
    </message>
    <message>
        <source>Type an alias or user@host. A port or a jump host belongs in your SSH configuration.</source>
        <translation>请输入别名或 user@host。端口和跳板机请写在 SSH 配置中。</translation>
    </message>
    <message>
        <source>Not logged in</source>
        <translation>未登录</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message numerus="yes">
        <source>Connected · %n task(s)</source>
        <translation>
            <numerusform>已连接 · %n 个任务</numerusform>
        </translation>
    </message>
    <message>
        <source>No host yet. Its tasks will appear beside those of this machine.</source>
        <translation>还没有主机。添加后，它的任务会与本机的任务一起列出。</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Open a folder there…</source>
        <translation>打开其中的目录…</translation>
    </message>
    <message>
        <source>Reconnect</source>
        <translation>重新连接</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add a host</source>
        <translation>添加主机</translation>
    </message>
    <message>
        <source>Machine or Slurm login node, over SSH</source>
        <translation>服务器或 Slurm 登录节点（SSH）</translation>
    </message>
    <message>
        <source>Docker container</source>
        <translation>Docker 容器</translation>
    </message>
    <message>
        <source>Podman container</source>
        <translation>Podman 容器</translation>
    </message>
    <message>
        <source>Ray dashboard</source>
        <translation>Ray 仪表板</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>SSH host</source>
        <translation>SSH 主机</translation>
    </message>
    <message>
        <source>Container</source>
        <translation>容器</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Token</source>
        <translation>访问令牌</translation>
    </message>
    <message>
        <source>An alias, or user@host</source>
        <translation>别名或 user@host</translation>
    </message>
    <message>
        <source>Empty for this machine</source>
        <translation>本机请留空</translation>
    </message>
    <message>
        <source>Its name or id</source>
        <translation>名称或 ID</translation>
    </message>
    <message>
        <source>Only if it needs one</source>
        <translation>需要时才填写</translation>
    </message>
    <message>
        <source>Your own ssh, keys and known hosts are used. Nothing is installed or written there, and no password is stored.</source>
        <translation>使用你自己的 ssh、密钥和已知主机列表。不会在对方安装或写入任何内容，也不会保存密码。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>A typed token is not stored. Without one, Ray&apos;s own is sent if the dashboard asks: from RAY_AUTH_TOKEN or ~/.ray/auth_token.</source>
        <translation>输入的令牌不会被保存。留空时，若仪表板要求令牌，则发送 Ray 自己的令牌：取自 RAY_AUTH_TOKEN 或 ~/.ray/auth_token。</translation>
    </message>
    <message>
        <source>Not a Linux machine</source>
        <translation>不是 Linux 机器</translation>
    </message>
</context>
<context>
    <name>tw::ImageGallery</name>
    <message>
        <source>Images</source>
        <translation>图片</translation>
    </message>
</context>
<context>
    <name>tw::JobDelegate</name>
    <message>
        <source>Mark as seen</source>
        <translation>标为已读</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Finishes</source>
        <translation>预计完成</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Demo</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>reward</source>
        <translation>奖励</translation>
    </message>
    <message>
        <source>steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>%1后</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Starts about %1</source>
        <translation>预计 %1 开始</translation>
    </message>
    <message>
        <source>No estimate yet</source>
        <translation>暂无预计时间</translation>
    </message>
    <message>
        <source>%1, after %2</source>
        <translation>%1，用时 %2</translation>
    </message>
    <message>
        <source>%1, at step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
</context>
<context>
    <name>tw::JobsModel</name>
    <message numerus="yes">
        <source>Stop and free %n GPU(s)…</source>
        <translation>
            <numerusform>停止并释放 %n 块 GPU…</numerusform>
        </translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>需要处理</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Ended since you last looked</source>
        <translation>上次查看后结束的</translation>
    </message>
    <message>
        <source>Just arrived</source>
        <translation>刚刚出现</translation>
    </message>
    <message>
        <source>No longer listed</source>
        <translation>已不在列表中</translation>
    </message>
    <message>
        <source>Press Space: %1</source>
        <translation>按空格键：%1</translation>
    </message>
</context>
<context>
    <name>tw::JobsPage</name>
    <message>
        <source>Mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>Everyone</source>
        <translation>所有人</translation>
    </message>
    <message>
        <source>Whose jobs</source>
        <translation>显示谁的任务</translation>
    </message>
    <message>
        <source>All jobs</source>
        <translation>全部任务</translation>
    </message>
</context>
<context>
    <name>tw::JobsView</name>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Name, note and tags…</source>
        <translation>名称、备注和标签…</translation>
    </message>
</context>
<context>
    <name>tw::LanguageButton</name>
    <message>
        <source>Switch language</source>
        <translation>切换语言</translation>
    </message>
</context>
<context>
    <name>tw::LogBar</name>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
</context>
<context>
    <name>tw::LogFilter</name>
    <message>
        <source>All ranks</source>
        <translation>全部 rank</translation>
    </message>
    <message>
        <source>Rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>Another rank…</source>
        <translation>其他 rank…</translation>
    </message>
    <message>
        <source>One rank</source>
        <translation>单个 rank</translation>
    </message>
    <message>
        <source>Show only the lines that are marked with rank:</source>
        <translation>只显示标有此 rank 的行：</translation>
    </message>
    <message>
        <source>&amp;Rank</source>
        <translation>rank(&amp;R)</translation>
    </message>
    <message>
        <source>Problems only</source>
        <translation>只看问题</translation>
    </message>
    <message>
        <source>Problems &amp;only</source>
        <translation>只看问题(&amp;O)</translation>
    </message>
    <message>
        <source>All lines</source>
        <translation>所有行</translation>
    </message>
</context>
<context>
    <name>tw::LogPanel</name>
    <message>
        <source>This job prints only to its terminal.</source>
        <translation>该任务只输出到终端。</translation>
    </message>
    <message>
        <source>This job prints to another program, not to a file.</source>
        <translation>该任务输出到另一个程序，而不是文件。</translation>
    </message>
    <message>
        <source>This job&apos;s output is discarded.</source>
        <translation>该任务的输出已被丢弃。</translation>
    </message>
    <message>
        <source>Where this job&apos;s output goes cannot be seen.</source>
        <translation>无法得知该任务输出到哪里。</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Showing the last %1 lines.</source>
        <translation>仅显示最后 %1 行。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>%1
To get one next time, add  2&gt;&amp;1 | tee train.log  to the command.</source>
        <translation>%1
下次可在命令后加上  2&gt;&amp;1 | tee train.log  来保存日志。</translation>
    </message>
    <message>
        <source>Nothing has been written to this file yet.</source>
        <translation>该文件还没有内容。</translation>
    </message>
    <message>
        <source>Not copied: the selection is over %1 MiB.</source>
        <translation>未复制：所选内容超过 %1 MiB。</translation>
    </message>
    <message>
        <source>This log names no steps.</source>
        <translation>这份日志没有记录步数。</translation>
    </message>
    <message>
        <source>Go to line</source>
        <translation>跳转到行</translation>
    </message>
    <message>
        <source>The line&apos;s number, as grep -n counts it:</source>
        <translation>行号（与 grep -n 的计数一致）：</translation>
    </message>
    <message>
        <source>Filtering… %1%</source>
        <translation>正在筛选… %1%</translation>
    </message>
    <message>
        <source>Indexing… %1%</source>
        <translation>正在建立索引… %1%</translation>
    </message>
    <message>
        <source>Lines shown: %1</source>
        <translation>显示 %1 行</translation>
    </message>
    <message>
        <source>No line passes the filter. A line belongs to a rank only if it is marked, as with [rank3].</source>
        <translation>没有符合筛选条件的行。只有带 [rank3] 这类标记的行才属于某个 rank。</translation>
    </message>
    <message>
        <source>This log has no errors or warnings.</source>
        <translation>这份日志没有错误或警告。</translation>
    </message>
    <message>
        <source>&amp;Log</source>
        <translation>日志(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Search the log</source>
        <translation>搜索日志(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Next match</source>
        <translation>下一个匹配(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous match</source>
        <translation>上一个匹配(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Go to line…</source>
        <translation>跳转到行(&amp;G)…</translation>
    </message>
    <message>
        <source>The log is read once its host can be reached.</source>
        <translation>连上主机后即可读取日志。</translation>
    </message>
    <message>
        <source>The job has not started yet.</source>
        <translation>作业尚未开始。</translation>
    </message>
    <message>
        <source>The scheduler keeps no log of this job.</source>
        <translation>调度器没有保存这个作业的日志。</translation>
    </message>
    <message>
        <source>The job ended before it started.</source>
        <translation>作业尚未开始就已结束。</translation>
    </message>
    <message>
        <source>%1
To get its output next time, start it in tmux, or add  2&gt;&amp;1 | tee train.log  to the command.</source>
        <translation>%1
下次请在 tmux 中启动，或在命令后加上  2&gt;&amp;1 | tee train.log  来保存日志。</translation>
    </message>
    <message>
        <source>No log is known.</source>
        <translation>没有已知的日志。</translation>
    </message>
    <message>
        <source>Unfold the log</source>
        <translation>展开日志</translation>
    </message>
    <message>
        <source>Fold the log</source>
        <translation>收起日志</translation>
    </message>
    <message>
        <source>Back to the tabs</source>
        <translation>返回标签页</translation>
    </message>
    <message>
        <source>Enlarge the log</source>
        <translation>放大日志</translation>
    </message>
    <message>
        <source>✓ Following</source>
        <translation>✓ 跟随中</translation>
    </message>
    <message>
        <source>No errors or warnings</source>
        <translation>没有错误或警告</translation>
    </message>
    <message>
        <source>Lines with errors or warnings: %1</source>
        <translation>含错误或警告的行：%1</translation>
    </message>
    <message>
        <source>No console log is known for this run.</source>
        <translation>未找到该实验的控制台日志。</translation>
    </message>
    <message>
        <source>More is read once its host can be reached.</source>
        <translation>主机恢复连接后会继续读取。</translation>
    </message>
    <message>
        <source>%1
To get one next time, add  &gt; train.log 2&gt;&amp;1  to the command.</source>
        <translation>%1
下次可在命令后加上  &gt; train.log 2&gt;&amp;1  来保存日志。</translation>
    </message>
</context>
<context>
    <name>tw::LogView</name>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
</context>
<context>
    <name>tw::LoggedTableModel</name>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Completion</source>
        <translation>回答</translation>
    </message>
</context>
<context>
    <name>tw::LoggedTableView</name>
    <message>
        <source>%1 of the chosen row</source>
        <translation>所选行的 %1</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Rows shown: %1 of %2</source>
        <translation>显示 %1 行，共 %2 行</translation>
    </message>
</context>
<context>
    <name>tw::MacConventions</name>
    <message>
        <source>Window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Minimise</source>
        <translation>最小化</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Close window</source>
        <translation>关闭窗口</translation>
    </message>
</context>
<context>
    <name>tw::MainWindow</name>
    <message>
        <source>About Trainwatch</source>
        <translation>关于 Trainwatch</translation>
    </message>
    <message>
        <source>A desktop monitor for language-model training.</source>
        <translation>语言模型训练的桌面监控工具。</translation>
    </message>
    <message>
        <source>Reading the run…</source>
        <translation>正在读取实验…</translation>
    </message>
</context>
<context>
    <name>tw::MediaTagList</name>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Filter tags</source>
        <translation>筛选标签</translation>
    </message>
</context>
<context>
    <name>tw::MessageBanner</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>tw::MissingCurves</name>
    <message>
        <source>No steps yet: downloading.</source>
        <translation>尚未开始训练：正在下载。</translation>
    </message>
    <message>
        <source>No steps yet: loading the model.</source>
        <translation>尚未开始训练：正在加载模型。</translation>
    </message>
    <message>
        <source>No steps yet: preparing the data.</source>
        <translation>尚未开始训练：正在准备数据。</translation>
    </message>
    <message>
        <source>No steps yet. The charts appear with the first step that is logged.</source>
        <translation>尚未开始训练。记录第一步后即显示图表。</translation>
    </message>
    <message>
        <source>Show the log</source>
        <translation>查看日志</translation>
    </message>
    <message>
        <source>Choose a folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>读取中…</translation>
    </message>
    <message>
        <source>The job ended before it started.</source>
        <translation>作业尚未开始就已结束。</translation>
    </message>
    <message>
        <source>The job has not started yet.</source>
        <translation>作业尚未开始。</translation>
    </message>
    <message>
        <source>It logged scores, but no curves.</source>
        <translation>它记录了评分，但没有曲线。</translation>
    </message>
    <message>
        <source>Show the scores</source>
        <translation>查看评分</translation>
    </message>
    <message>
        <source>This job&apos;s folder cannot be read.</source>
        <translation>无法读取此任务的目录。</translation>
    </message>
    <message>
        <source>No metrics were logged here. If the run keeps them elsewhere, click its path to open that folder.</source>
        <translation>这里没有记录指标。如果指标保存在别处，请点击上方路径打开那个目录。</translation>
    </message>
    <message>
        <source>No metrics were logged. The log may say why.</source>
        <translation>没有记录指标。日志中可能有原因。</translation>
    </message>
    <message>
        <source>No metrics yet. They appear here once the job writes them to a log, a logger or a checkpoint.</source>
        <translation>还没有指标。任务把指标写入日志、记录器或检查点后，就会显示在这里。</translation>
    </message>
    <message>
        <source>Steps are advancing, but no metric has been logged yet.</source>
        <translation>步数在增加，但尚未记录任何指标。</translation>
    </message>
    <message>
        <source>No metric matches. Try a shorter filter.</source>
        <translation>没有匹配的指标。请尝试更短的关键词。</translation>
    </message>
    <message>
        <source>None of these runs has logged a metric.</source>
        <translation>这些实验都没有记录指标。</translation>
    </message>
    <message>
        <source>%1.</source>
        <comment>ends a sentence</comment>
        <translation>%1。</translation>
    </message>
</context>
<context>
    <name>tw::NoJobsNote</name>
    <message>
        <source>Looking for jobs…</source>
        <translation>正在查找任务…</translation>
    </message>
    <message>
        <source>Connecting to your hosts…</source>
        <translation>正在连接你的主机…</translation>
    </message>
    <message>
        <source>No job is running. New ones appear here.</source>
        <translation>没有任务在运行。新任务会出现在这里。</translation>
    </message>
    <message>
        <source>Only other users are training here.</source>
        <translation>这里只有其他用户在训练。</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Show the hosts…</source>
        <translation>查看主机…</translation>
    </message>
    <message>
        <source>Play the demo</source>
        <translation>播放演示</translation>
    </message>
    <message>
        <source>Show their jobs</source>
        <translation>显示他们的任务</translation>
    </message>
    <message>
        <source>Other Python jobs show no training so far. To watch one anyway, pick it under Running tasks.</source>
        <translation>其他 Python 任务目前没有训练迹象。如仍要查看，请在“运行中任务”里选择。</translation>
    </message>
</context>
<context>
    <name>tw::NoteDialog</name>
    <message>
        <source>Name, note and tags</source>
        <translation>名称、备注和标签</translation>
    </message>
    <message>
        <source>That of its working folder</source>
        <translation>默认按工作目录归类</translation>
    </message>
    <message>
        <source>What is special about this run?</source>
        <translation>这个实验有什么特别之处？</translation>
    </message>
    <message>
        <source>Separated by commas or spaces</source>
        <translation>用逗号或空格分隔</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Trainwatch keeps these itself. The run&apos;s folder is not changed.</source>
        <translation>这些内容由 Trainwatch 保存，不会改动实验目录。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>tw::NotificationsPage</name>
    <message>
        <source>Saving keeps that file under another name.</source>
        <translation>保存时，原文件会改名保留。</translation>
    </message>
    <message>
        <source>Desktop</source>
        <translation>桌面</translation>
    </message>
    <message>
        <source>Notify me when a run ends, stalls or goes wrong</source>
        <translation>实验结束、疑似卡住或出现异常时通知我</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>Sent. If nothing appeared, check whether Do Not Disturb is on.</source>
        <translation>已发送。如果没有看到通知，请检查是否开启了勿扰模式。</translation>
    </message>
    <message>
        <source>No notification service answers on this desktop.</source>
        <translation>此桌面上没有可用的通知服务。</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Webhooks</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>To Slack, Lark, DingTalk, WeCom or your own server.
Messages may quote the log.</source>
        <translation>发送到飞书、钉钉、企业微信、Slack 或自己的服务器。
消息可能引用日志内容。</translation>
    </message>
    <message>
        <source>One more webhook is set by TRAINWATCH_WEBHOOK.</source>
        <translation>环境变量 TRAINWATCH_WEBHOOK 另外设置了一个 Webhook。</translation>
    </message>
    <message>
        <source>Add a webhook</source>
        <translation>添加 Webhook</translation>
    </message>
    <message>
        <source>No webhooks yet. Add one to get the news on your phone.</source>
        <translation>还没有 Webhook。添加后即可在手机上收到通知。</translation>
    </message>
    <message>
        <source>A laptop that is asleep or closed sends nothing.
To hear overnight, run “trainwatch-cli watch” beside the job.</source>
        <translation>笔记本休眠或合盖后不会发送通知。
如需夜间通知，请在任务所在的机器上运行“trainwatch-cli watch”。</translation>
    </message>
</context>
<context>
    <name>tw::Notifier</name>
    <message>
        <source>“%1” did not reach %2. %3</source>
        <translation>“%1”未能发送到 %2。%3</translation>
    </message>
    <message>
        <source>Some messages had not been delivered when the wait for them ended.</source>
        <translation>等待结束时，仍有消息未送达。</translation>
    </message>
    <message>
        <source>%1 It is kept, and will be sent again.</source>
        <translation>%1该通知已保留，稍后会重新发送。</translation>
    </message>
</context>
<context>
    <name>tw::Opener</name>
    <message>
        <source>Open a run, or a folder of runs</source>
        <translation>打开实验或包含实验的目录</translation>
    </message>
    <message>
        <source>Open a log or an event file</source>
        <translation>打开日志或事件文件</translation>
    </message>
    <message>
        <source>Attach the folder that this job writes</source>
        <translation>关联此任务写入的目录</translation>
    </message>
    <message>
        <source>Attach this run&apos;s console log</source>
        <translation>关联此实验的控制台日志</translation>
    </message>
    <message>
        <source>Its path on that host:</source>
        <translation>它在该主机上的路径：</translation>
    </message>
</context>
<context>
    <name>tw::OwnChartCommands</name>
    <message>
        <source>Remove chart</source>
        <translation>移除图表</translation>
    </message>
    <message>
        <source>Remove the chart “%1” from every run that shows it? No points are deleted.</source>
        <translation>从所有显示它的实验中移除图表“%1”？不会删除任何数据点。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>tw::PlotCard</name>
    <message>
        <source>Smooth this chart</source>
        <translation>平滑此图表</translation>
    </message>
    <message>
        <source>Back to all charts</source>
        <translation>返回全部图表</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>单独查看</translation>
    </message>
    <message>
        <source>Show the log at this step</source>
        <translation>查看这一步的日志</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>No run that is shown logs it</source>
        <translation>显示中的实验都没有记录该指标</translation>
    </message>
    <message>
        <source>Copy as a picture</source>
        <translation>复制为图片</translation>
    </message>
    <message>
        <source>Export as a picture…</source>
        <translation>导出为图片…</translation>
    </message>
    <message>
        <source>Unpin from the key charts</source>
        <translation>取消在关键图表中置顶</translation>
    </message>
    <message>
        <source>Pin to the key charts</source>
        <translation>置顶到关键图表</translation>
    </message>
    <message>
        <source>This chart&apos;s menu</source>
        <translation>此图表的菜单</translation>
    </message>
    <message>
        <source>No validation set</source>
        <translation>没有验证集</translation>
    </message>
    <message>
        <source>No evaluation yet</source>
        <translation>尚未评估</translation>
    </message>
    <message>
        <source>Not evaluated</source>
        <translation>未评估</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>last</source>
        <translation>最终</translation>
    </message>
    <message>
        <source>checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Edit this chart</source>
        <translation>编辑此图表</translation>
    </message>
    <message>
        <source>Edit or rename…</source>
        <translation>编辑或重命名…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
</context>
<context>
    <name>tw::PlotControls</name>
    <message>
        <source>Smoothing. Right-click a chart to turn it on or off there.</source>
        <translation>平滑。右键单击图表可单独开启或关闭。</translation>
    </message>
    <message>
        <source>Y: &amp;log scale, where no value is negative</source>
        <translation>Y：对数坐标，限无负值的图表(&amp;L)</translation>
    </message>
    <message>
        <source>Y: leave &amp;outliers off the chart</source>
        <translation>Y：忽略离群值(&amp;O)</translation>
    </message>
    <message>
        <source>Y: linear</source>
        <translation>Y：线性</translation>
    </message>
    <message>
        <source>Y: log</source>
        <translation>Y：对数</translation>
    </message>
    <message>
        <source>Y: clipped</source>
        <translation>Y：忽略离群</translation>
    </message>
    <message>
        <source>Y: log, clipped</source>
        <translation>Y：对数、忽略离群</translation>
    </message>
    <message>
        <source>&amp;Plots</source>
        <translation>图表(&amp;P)</translation>
    </message>
    <message>
        <source>Go to the &amp;charts</source>
        <translation>转到图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Reset zoom</source>
        <translation>重置缩放(&amp;R)</translation>
    </message>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Drag a box or turn the wheel to zoom. Shift-drag pans, and a double click resets.</source>
        <translation>框选或滚动滚轮可缩放，按住 Shift 拖动可平移，双击重置。</translation>
    </message>
    <message>
        <source>X: relative</source>
        <translation>X：相对时间</translation>
    </message>
    <message>
        <source>X: clock</source>
        <translation>X：实际时间</translation>
    </message>
    <message>
        <source>Moving average</source>
        <translation>滑动平均</translation>
    </message>
    <message>
        <source>Weight of the moving average</source>
        <translation>滑动平均的权重</translation>
    </message>
    <message>
        <source>Smooth more</source>
        <translation>增强平滑</translation>
    </message>
    <message>
        <source>Smooth less</source>
        <translation>减弱平滑</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Width of the trend</source>
        <translation>趋势线的宽度</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>±%1 steps</source>
        <translation>±%1 步</translation>
    </message>
    <message>
        <source>Chart options</source>
        <translation>图表选项</translation>
    </message>
</context>
<context>
    <name>tw::PlotGrid</name>
    <message>
        <source>Ungrouped</source>
        <translation>未分组</translation>
    </message>
</context>
<context>
    <name>tw::PlotViewState</name>
    <message>
        <source>Best checkpoint</source>
        <translation>最佳检查点</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>X: step</source>
        <translation>X：步数</translation>
    </message>
    <message>
        <source>X: epoch</source>
        <translation>X：训练轮数</translation>
    </message>
    <message>
        <source>X: relative time</source>
        <translation>X：相对时间</translation>
    </message>
    <message>
        <source>X: clock time</source>
        <translation>X：实际时间</translation>
    </message>
    <message>
        <source>X: samples</source>
        <translation>X：样本数</translation>
    </message>
    <message>
        <source>X: tokens</source>
        <translation>X：token 数</translation>
    </message>
    <message>
        <source>Moving average, as in TensorBoard</source>
        <translation>滑动平均（同 TensorBoard）</translation>
    </message>
    <message>
        <source>No smoothing</source>
        <translation>不平滑</translation>
    </message>
    <message>
        <source>Trend, centred and without lag</source>
        <translation>趋势线（居中，无滞后）</translation>
    </message>
</context>
<context>
    <name>tw::ProcessList</name>
    <message>
        <source>Processes of the task</source>
        <translation>任务的进程</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>NPU memory</source>
        <translation>NPU 显存</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>Suspended</source>
        <translation>已挂起</translation>
    </message>
    <message>
        <source>Waiting for a disk or driver</source>
        <translation>正在等待磁盘或驱动</translation>
    </message>
    <message>
        <source>A worker is suspended</source>
        <translation>有工作进程已挂起</translation>
    </message>
    <message>
        <source>A worker is waiting for a disk or driver</source>
        <translation>有工作进程正在等待磁盘或驱动</translation>
    </message>
    <message>
        <source>Forked worker</source>
        <translation>工作进程（fork）</translation>
    </message>
</context>
<context>
    <name>tw::ResultChart</name>
    <message>
        <source>Best %1</source>
        <translation>最佳%1</translation>
    </message>
    <message>
        <source>by</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1，横轴为%2</translation>
    </message>
</context>
<context>
    <name>tw::ResultsPane</name>
    <message numerus="yes">
        <source>%n more do(es) not fit</source>
        <translation>
            <numerusform>另有 %n 项放不下</numerusform>
        </translation>
    </message>
    <message>
        <source>Drag along an axis to filter</source>
        <translation>沿坐标轴拖动即可筛选</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的设置</translation>
    </message>
    <message>
        <source>Left and Right choose an axis. Up and Down filter by one of its values. Escape shows all runs.</source>
        <translation>左右键选择坐标轴，上下键按其取值筛选，Esc 显示所有实验。</translation>
    </message>
    <message>
        <source>Clear the filter</source>
        <translation>清除筛选</translation>
    </message>
</context>
<context>
    <name>tw::RulesPage</name>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较方式</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Number of free GPUs</source>
        <translation>空闲 GPU 的数量</translation>
    </message>
    <message>
        <source>Hosts</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Add the rule on a metric</source>
        <translation>添加指标规则</translation>
    </message>
    <message>
        <source>Add the rule on free GPUs</source>
        <translation>添加空闲 GPU 规则</translation>
    </message>
    <message>
        <source>or more GPUs are free</source>
        <translation>块或更多 GPU 空闲</translation>
    </message>
    <message>
        <source>No rules yet. Failures, stalls and ends are announced without any.</source>
        <translation>还没有规则。失败、卡住和结束无需规则也会通知。</translation>
    </message>
    <message>
        <source>Tell me when</source>
        <translation>在以下情况通知我</translation>
    </message>
    <message>
        <source>Your rules</source>
        <translation>我的规则</translation>
    </message>
    <message>
        <source>A rule on a metric notifies you once for each launch of a run. A rule on GPUs notifies you each time that they become free.</source>
        <translation>指标规则在实验的每次启动中只通知一次。GPU 规则在每次空出时都会通知。</translation>
    </message>
    <message>
        <source>is below</source>
        <translation>低于</translation>
    </message>
    <message>
        <source>is above</source>
        <translation>高于</translation>
    </message>
    <message>
        <source>in any run</source>
        <translation>任一实验</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>on any host</source>
        <translation>任一主机</translation>
    </message>
    <message>
        <source>on %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>Choose a metric, and type a value such as 0.5 or 1e-3.</source>
        <translation>请选择指标，并输入数值，例如 0.5 或 1e-3。</translation>
    </message>
    <message>
        <source>Type how many GPUs you need, such as 4.</source>
        <translation>请输入所需的 GPU 数量，例如 4。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove the rule: %1</source>
        <translation>删除规则：%1</translation>
    </message>
</context>
<context>
    <name>tw::RunButtons</name>
    <message>
        <source>Compare with the previous run</source>
        <translation>与上一个实验对比</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Open in TensorBoard</source>
        <translation>在 TensorBoard 中打开</translation>
    </message>
    <message>
        <source>More commands</source>
        <translation>更多命令</translation>
    </message>
    <message>
        <source>Stop…</source>
        <translation>停止…</translation>
    </message>
</context>
<context>
    <name>tw::RunCommands</name>
    <message>
        <source>TensorBoard cannot read a folder on another host.</source>
        <translation>TensorBoard 无法读取其他主机上的目录。</translation>
    </message>
    <message>
        <source>Let it run</source>
        <translation>继续运行</translation>
    </message>
    <message>
        <source>Confirm the folder</source>
        <translation>确认目录</translation>
    </message>
    <message>
        <source>It will be stopped after its next checkpoint, even if you close this window.</source>
        <translation>任务将在下一个检查点之后停止，关闭本窗口也不受影响。</translation>
    </message>
    <message>
        <source>It will be stopped after its next checkpoint, if this window or a watcher is running then.</source>
        <translation>任务将在下一个检查点之后停止，前提是届时本窗口或后台监控仍在运行。</translation>
    </message>
</context>
<context>
    <name>tw::RunHeader</name>
    <message>
        <source>Attach…</source>
        <translation>关联…</translation>
    </message>
</context>
<context>
    <name>tw::RunList</name>
    <message>
        <source>Compare its runs</source>
        <translation>对比其中的实验</translation>
    </message>
    <message>
        <source>Fold</source>
        <translation>折叠</translation>
    </message>
    <message>
        <source>Unfold</source>
        <translation>展开</translation>
    </message>
</context>
<context>
    <name>tw::RunListModel</name>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n 个实验</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 个运行中</translation>
    </message>
    <message>
        <source>best eval %1</source>
        <translation>最佳验证损失 %1</translation>
    </message>
    <message>
        <source>Other runs</source>
        <translation>其他实验</translation>
    </message>
    <message>
        <source>Unfolded</source>
        <translation>已展开</translation>
    </message>
    <message>
        <source>Folded</source>
        <translation>已折叠</translation>
    </message>
</context>
<context>
    <name>tw::RunNotes</name>
    <message>
        <source>Type a folder and press Enter</source>
        <translation>输入目录后按回车</translation>
    </message>
    <message>
        <source>Logging folder</source>
        <translation>日志目录</translation>
    </message>
    <message>
        <source>Updates are paused. Resume</source>
        <translation>已暂停更新，点击继续</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Copy command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加备注</translation>
    </message>
    <message>
        <source>Edit the note: %1</source>
        <translation>编辑备注：%1</translation>
    </message>
    <message>
        <source>No folder is known</source>
        <translation>目录未知</translation>
    </message>
    <message>
        <source>Logging folder: %1</source>
        <translation>日志目录：%1</translation>
    </message>
    <message>
        <source>Click to copy it, or to type another.</source>
        <translation>点击可复制，或输入其他目录。</translation>
    </message>
    <message>
        <source>Reading… %1%</source>
        <translation>读取中… %1%</translation>
    </message>
    <message>
        <source>in a container</source>
        <translation>容器内</translation>
    </message>
</context>
<context>
    <name>tw::RunTabs</name>
    <message>
        <source>All %1</source>
        <translation>全部 %1</translation>
    </message>
</context>
<context>
    <name>tw::SearchBox</name>
    <message>
        <source>Not a valid expression</source>
        <translation>表达式有误</translation>
    </message>
    <message>
        <source>%1 so far (%2%)</source>
        <translation>已找到 %1（%2%）</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>没有匹配</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 行</translation>
    </message>
    <message>
        <source>Lines that match, in the whole log</source>
        <translation>整份日志中匹配的行数</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配</translation>
    </message>
    <message>
        <source>Match case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Not read yet</source>
        <translation>尚未读取</translation>
    </message>
</context>
<context>
    <name>tw::SettingsController</name>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Watching</source>
        <translation>后台监控</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
</context>
<context>
    <name>tw::SettingsDialog</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Notifications</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
</context>
<context>
    <name>tw::SheetPanel</name>
    <message>
        <source>Compared runs</source>
        <translation>对比中的实验</translation>
    </message>
    <message>
        <source>Filter rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>Stop highlighting</source>
        <translation>取消高亮</translation>
    </message>
    <message>
        <source>Highlight</source>
        <translation>高亮</translation>
    </message>
    <message>
        <source>No baseline</source>
        <translation>取消基线</translation>
    </message>
    <message>
        <source>Use as baseline</source>
        <translation>设为基线</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>排序依据</translation>
    </message>
    <message>
        <source>Open the run</source>
        <translation>打开实验</translation>
    </message>
    <message>
        <source>Show on the charts</source>
        <translation>在图表中显示</translation>
    </message>
    <message>
        <source>Hide from the charts</source>
        <translation>在图表中隐藏</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Commands for the chosen row</source>
        <translation>所选行的命令</translation>
    </message>
    <message>
        <source>%1 of %2 runs</source>
        <translation>%2 个实验中的 %1 个</translation>
    </message>
    <message numerus="yes">
        <source>%n run(s)</source>
        <translation>
            <numerusform>%n 个实验</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n group(s), %1</source>
        <translation>
            <numerusform>%n 组，%1</numerusform>
        </translation>
    </message>
    <message>
        <source>Best is</source>
        <translation>最佳标准</translation>
    </message>
    <message>
        <source>lowest %1</source>
        <translation>%1最低</translation>
    </message>
    <message>
        <source>highest %1</source>
        <translation>%1最高</translation>
    </message>
</context>
<context>
    <name>tw::SidePanel</name>
    <message>
        <source>Compare these %1</source>
        <translation>对比这 %1 个</translation>
    </message>
    <message>
        <source>No run matches. To open a path, press Enter.</source>
        <translation>没有匹配的实验。如果输入的是路径，按回车键打开。</translation>
    </message>
    <message>
        <source>Running and opened runs are listed here.</source>
        <translation>运行中和打开过的实验会列在这里。</translation>
    </message>
    <message>
        <source>Find a run or a note</source>
        <translation>查找实验或备注</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>%1 of %2 hosts</source>
        <translation>%1/%2 台主机在线</translation>
    </message>
    <message>
        <source>%1 hosts</source>
        <translation>%1 台主机</translation>
    </message>
    <message>
        <source>Add a host…</source>
        <translation>添加主机…</translation>
    </message>
    <message numerus="yes">
        <source>%n host(s) cannot be reached</source>
        <translation>
            <numerusform>%n 台主机无法连接</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::SshQuestion</name>
    <message>
        <source>Is this really %1?</source>
        <translation>这确实是 %1 吗？</translation>
    </message>
    <message>
        <source>Log in to %1</source>
        <translation>登录 %1</translation>
    </message>
    <message>
        <source>Compare the fingerprint with the one that its administrator gives.</source>
        <translation>请与管理员提供的指纹核对。</translation>
    </message>
    <message>
        <source>This question comes from ssh. Your answer is not stored.</source>
        <translation>这是 ssh 的提问，你的回答不会被保存。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Trust this key</source>
        <translation>信任此密钥</translation>
    </message>
    <message>
        <source>Allow</source>
        <translation>允许</translation>
    </message>
    <message>
        <source>Log in</source>
        <translation>登录</translation>
    </message>
</context>
<context>
    <name>tw::StacksDialog</name>
    <message>
        <source>%1 · Odd one out</source>
        <translation>%1 · 与其他不一致</translation>
    </message>
    <message>
        <source>Stacks of %1</source>
        <translation>%1 的调用栈</translation>
    </message>
    <message>
        <source>Stacks, with the innermost call first</source>
        <translation>调用栈，最内层的调用在前</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Looking where each rank stands…</source>
        <translation>正在查看各 rank 的位置…</translation>
    </message>
    <message>
        <source>This takes a few seconds, and does not pause the job.</source>
        <translation>需要几秒钟，不会暂停任务。</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查看</translation>
    </message>
    <message>
        <source>Copy all</source>
        <translation>全部复制</translation>
    </message>
</context>
<context>
    <name>tw::StepSlider</name>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Go to the newest step, and stay on it as the run goes on</source>
        <translation>转到最新的一步，并随训练持续跟随</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
</context>
<context>
    <name>tw::StopDialog</name>
    <message>
        <source>Stop task</source>
        <translation>停止任务</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>运行命令</translation>
    </message>
    <message>
        <source>Yes, stop the task of %1</source>
        <translation>确认停止 %1 的任务</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Force now</source>
        <translation>立即强制终止</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n process(es)</source>
        <translation>
            <numerusform>停止 %n 个进程</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop %1?</source>
        <translation>要停止 %1 吗？</translation>
    </message>
    <message>
        <source>Stop %1, which belongs to %2?</source>
        <translation>%1 属于 %2，要停止它吗？</translation>
    </message>
    <message>
        <source>Some processes survived</source>
        <translation>部分进程仍未退出</translation>
    </message>
    <message>
        <source>Stopping %1…</source>
        <translation>正在停止 %1…</translation>
    </message>
    <message>
        <source>Forcing the remaining processes…</source>
        <translation>正在强制终止剩余进程…</translation>
    </message>
    <message>
        <source>Waiting for them to end. Forcing in %1 s.</source>
        <translation>正在等待进程退出，%1 秒后强制终止。</translation>
    </message>
    <message>
        <source>Stop after this checkpoint</source>
        <translation>保存完此检查点后停止</translation>
    </message>
    <message>
        <source>Stop after the next checkpoint</source>
        <translation>下一个检查点后停止</translation>
    </message>
    <message>
        <source>A checkpoint is being written, and stopping now would spoil it.</source>
        <translation>正在写入检查点，现在停止会损坏它。</translation>
    </message>
    <message>
        <source>Its processes are gone. Checking that its devices are free…</source>
        <translation>进程已全部退出，正在确认设备已释放…</translation>
    </message>
    <message>
        <source>Ray is asked to stop this job. It does not record whose job it is, so make sure that it is yours. Stopping saves no checkpoint.</source>
        <translation>将请求 Ray 停止这个作业。Ray 不记录作业属于谁，请确认它是你的。停止时不会保存检查点。</translation>
    </message>
    <message>
        <source>It is cancelled with scancel, and loses its place in the queue.</source>
        <translation>将用 scancel 取消它，排队的位置不会保留。</translation>
    </message>
    <message>
        <source>The whole job is cancelled with scancel, with whatever else its script would have run. Stopping saves no checkpoint.</source>
        <translation>将用 scancel 取消整个作业，脚本中后续的命令也不再运行。停止时不会保存检查点。</translation>
    </message>
    <message>
        <source>submitted %1</source>
        <translation>提交于 %1</translation>
    </message>
    <message>
        <source>Stop %1</source>
        <translation>停止 %1</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>Nothing was stopped</source>
        <translation>没有停止任何任务</translation>
    </message>
    <message>
        <source>The job is still ending</source>
        <translation>作业仍在结束中</translation>
    </message>
    <message>
        <source>%1 cannot be reached. The stop goes on when it is back.</source>
        <translation>无法连接 %1。恢复连接后会继续停止。</translation>
    </message>
    <message>
        <source>Waiting for the scheduler to confirm that it has ended…</source>
        <translation>正在等待调度器确认它已结束…</translation>
    </message>
    <message>
        <source>Only this step is cancelled. The allocation stays, unless srun made it for this step alone. Stopping saves no checkpoint.</source>
        <translation>只取消这个作业步。资源分配会保留，除非它是 srun 专为此作业步申请的。停止时不会保存检查点。</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Forked worker</source>
        <translation>工作进程（fork）</translation>
    </message>
    <message>
        <source>That checkpoint is %1 old.</source>
        <translation>该检查点写于 %1前。</translation>
    </message>
    <message>
        <source>Only these processes, and any that they start, are asked to end. Any that are left after %1 s are forced, unless a checkpoint is being written. Only a trainer that saves on SIGTERM saves now.</source>
        <translation>只会请求下列进程及其子进程退出；%1 秒后仍未退出的将被强制终止，除非检查点正在写入。只有收到 SIGTERM 时会保存的训练框架才会保存检查点。</translation>
    </message>
    <message>
        <source>A checkpoint is being written. Waiting for it before forcing them…</source>
        <translation>检查点正在写入，写完后再强制终止…</translation>
    </message>
    <message>
        <source>Only these processes, and any that they start, are ended. If Ctrl-C can reach them without harming another program, they get that and %1 s to end. Otherwise they are forced at once, and save nothing.</source>
        <translation>只会结束这些进程及其启动的进程。若 Ctrl-C 不会影响其他程序，就向它们发送 Ctrl-C，并给 %1 秒退出；否则立即强制结束，不保存任何内容。</translation>
    </message>
</context>
<context>
    <name>tw::SweepBar</name>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Split by</source>
        <translation>分图</translation>
    </message>
    <message>
        <source>all settings</source>
        <translation>所有设置</translation>
    </message>
    <message>
        <source>Group by</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Draw each seed too</source>
        <translation>同时绘制每个种子</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Line: mean of the seeds. Band: their lowest to highest.</source>
        <translation>线：各种子的平均值。色带：最低至最高。</translation>
    </message>
</context>
<context>
    <name>tw::TaskPicker</name>
    <message>
        <source>Demo</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>pid %1</source>
        <translation>pid %1</translation>
    </message>
    <message>
        <source>started %1</source>
        <translation>%1 开始</translation>
    </message>
    <message>
        <source>Running tasks</source>
        <translation>运行中任务</translation>
    </message>
    <message numerus="yes">
        <source>None of yours; other users have %n</source>
        <translation>
            <numerusform>你没有任务；其他用户有 %n 个</numerusform>
        </translation>
    </message>
    <message>
        <source>No task is running</source>
        <translation>没有运行中的任务</translation>
    </message>
    <message>
        <source>Notebook</source>
        <translation>Notebook</translation>
    </message>
    <message>
        <source>Other Python jobs, which show no training</source>
        <translation>其他 Python 程序（未见训练迹象）</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message numerus="yes">
        <source>%n other Python job(s)</source>
        <translation>
            <numerusform>%n 个其他 Python 任务</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n task(s)</source>
        <translation>
            <numerusform>%n 个任务</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 in trouble</source>
        <translation>%1 个有问题</translation>
    </message>
</context>
<context>
    <name>tw::TensorBoardBar</name>
    <message>
        <source>TensorBoard was not found. Install it with “pip install tensorboard”, or choose its program.</source>
        <translation>未找到 TensorBoard。请用“pip install tensorboard”安装，或指定它的程序。</translation>
    </message>
    <message>
        <source>TensorBoard failed:
%1</source>
        <translation>TensorBoard 出错：
%1</translation>
    </message>
    <message>
        <source>TensorBoard is at</source>
        <translation>TensorBoard 地址</translation>
    </message>
    <message>
        <source>Starting TensorBoard…</source>
        <translation>正在启动 TensorBoard…</translation>
    </message>
    <message>
        <source>TensorBoard&apos;s address</source>
        <translation>TensorBoard 的地址</translation>
    </message>
    <message>
        <source>Open in browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Choose program…</source>
        <translation>指定程序…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>Close TensorBoard</source>
        <translation>关闭 TensorBoard</translation>
    </message>
</context>
<context>
    <name>tw::TensorBoards</name>
    <message>
        <source>%1 ended with status %2.</source>
        <translation>%1 已退出，状态码 %2。</translation>
    </message>
</context>
<context>
    <name>tw::TileLegend</name>
    <message>
        <source>Yours</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>他人</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>利用率</translation>
    </message>
</context>
<context>
    <name>tw::TopBar</name>
    <message>
        <source>Running tasks</source>
        <translation>运行中任务</translation>
    </message>
    <message>
        <source>All jobs</source>
        <translation>全部任务</translation>
    </message>
    <message>
        <source>on this machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>on all hosts</source>
        <translation>所有主机</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Demo</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>started %1</source>
        <translation>%1 开始</translation>
    </message>
    <message>
        <source>started %1 to %2</source>
        <translation>开始于 %1 至 %2</translation>
    </message>
    <message>
        <source>Comparing %1 runs</source>
        <translation>对比 %1 个实验</translation>
    </message>
</context>
<context>
    <name>tw::Tray</name>
    <message numerus="yes">
        <source>%n run(s) in progress</source>
        <translation>
            <numerusform>%n 个实验运行中</numerusform>
        </translation>
    </message>
    <message>
        <source>Nothing is running</source>
        <translation>没有运行中的实验</translation>
    </message>
    <message>
        <source>Show Trainwatch</source>
        <translation>显示 Trainwatch</translation>
    </message>
</context>
<context>
    <name>tw::VerdictDetail</name>
    <message>
        <source>Show in log</source>
        <translation>在日志中查看</translation>
    </message>
    <message>
        <source>Show on chart</source>
        <translation>在图表中查看</translation>
    </message>
    <message>
        <source>Show stacks</source>
        <translation>查看调用栈</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>忽略</translation>
    </message>
</context>
<context>
    <name>tw::VerdictLine</name>
    <message>
        <source>Healthy. You can walk away.</source>
        <translation>一切正常，可以放心离开。</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>See why</source>
        <translation>查看依据</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>tw::WatchButton</name>
    <message>
        <source>Watching in the background</source>
        <translation>正在后台监控</translation>
    </message>
    <message>
        <source>Watching while open</source>
        <translation>仅在窗口打开时监控</translation>
    </message>
    <message>
        <source>Guards and notices go on when this window is closed (pid %1)</source>
        <translation>关闭窗口后，自动停止和通知仍会继续（pid %1）</translation>
    </message>
    <message>
        <source>Guards and notices end when this window is closed</source>
        <translation>关闭窗口后，自动停止和通知随之结束</translation>
    </message>
    <message>
        <source>End the background watch</source>
        <translation>结束后台监控</translation>
    </message>
    <message>
        <source>Keep watching in the background</source>
        <translation>在后台继续监控</translation>
    </message>
</context>
<context>
    <name>tw::WatchingPage</name>
    <message>
        <source>When I close the window while jobs run</source>
        <translation>有任务运行时关闭窗口</translation>
    </message>
    <message>
        <source>Ask me</source>
        <translation>询问我</translation>
    </message>
    <message>
        <source>Go on watching</source>
        <translation>继续监控</translation>
    </message>
    <message>
        <source>Stop watching</source>
        <translation>停止监控</translation>
    </message>
    <message>
        <source>A laptop that is asleep watches nothing. To hear overnight, run this where the jobs run:</source>
        <translation>笔记本休眠后无法监控。如需夜间通知，请在任务所在的机器上运行：</translation>
    </message>
    <message>
        <source>In the background</source>
        <translation>后台监控</translation>
    </message>
    <message>
        <source>The watcher is Trainwatch without a window. It sends your notifications, carries out your guards and records history.</source>
        <translation>后台监控是没有窗口的 Trainwatch。它负责发送通知、执行自动停止并记录历史。</translation>
    </message>
    <message>
        <source>When to start it</source>
        <translation>何时启动</translation>
    </message>
    <message>
        <source>A watcher has been running since %1 (pid %2).</source>
        <translation>后台监控自 %1 起运行（pid %2）。</translation>
    </message>
    <message>
        <source>No watcher is running, so watching ends with this window.</source>
        <translation>后台监控未运行，关闭本窗口后监控即结束。</translation>
    </message>
    <message>
        <source>End it</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Start it now</source>
        <translation>立即启动</translation>
    </message>
    <message>
        <source>Start watching in the background when I log in</source>
        <translation>登录时启动后台监控</translation>
    </message>
</context>
<context>
    <name>tw::WebhookCard</name>
    <message>
        <source>Webhook %1</source>
        <translation>Webhook %1</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Paste the bot&apos;s webhook URL</source>
        <translation>粘贴机器人的 Webhook 地址</translation>
    </message>
    <message>
        <source>Signing key</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>Only if the bot checks signatures</source>
        <translation>仅在机器人开启签名校验（加签）时填写</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Automatic: %1</source>
        <translation>自动识别：%1</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动识别</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
</context>
<context>
    <name>tw::XyChart</name>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>X</source>
        <translation>X</translation>
    </message>
</context>
</TS>
