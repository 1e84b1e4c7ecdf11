//! `oddforge mcp`: serves CreativeGame to a coding assistant, over the Model Context Protocol on
//! stdin and stdout.

mod job;
mod tools;
mod workspace;

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use self::job::Job;
use self::workspace::Workspace;
use crate::evolve::StoreArg;
use crate::failure::Failure;

const PROGRESS_PERIOD: Duration = Duration::from_secs(1);
const INSTRUCTIONS: &str = "Oddforge checks HTML5 games by playing them, and evolves their \
    mechanics. Paths are relative to the folder that this server was started in.";

#[derive(clap::Args)]
pub struct Args {
    /// Try no page in a browser when checking a game or growing a lineage
    #[arg(long)]
    static_only: bool,
    #[command(flatten)]
    libraries: crate::libraries::Args,
    #[command(flatten)]
    store: StoreArg,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let workspace = Workspace::here(
        args.store.folder(),
        !args.static_only,
        args.libraries.offline,
    )?;
    args.libraries.install_in(&workspace.libraries());
    let server = Server(Arc::new(workspace));
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    runtime.block_on(async {
        server
            .serve(rmcp::transport::stdio())
            .await?
            .waiting()
            .await?;
        Ok(())
    })
}

struct Server(Arc<Workspace>);

/// Stops a job however its request ends: by a cancellation, or because the client has gone.
struct StopOnDrop(Arc<Job>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("oddforge", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let tools = tools::all().into_iter().map(|it| it.description);
        Ok(ListToolsResult::with_all_items(tools.collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let name = &request.name;
        let tool = tools::all()
            .into_iter()
            .find(|it| it.description.name == *name);
        let tool = tool
            .ok_or_else(|| ErrorData::invalid_params(format!("there is no tool {name:?}"), None))?;
        let job = StopOnDrop(Arc::default());
        let (workspace, shared) = (self.0.clone(), job.0.clone());
        let arguments = request.arguments.unwrap_or_default().into();
        let mut work =
            tokio::task::spawn_blocking(move || (tool.call)(arguments, &workspace, &shared));

        let (mut ticks, mut count) = (tokio::time::interval(PROGRESS_PERIOD), 0.0);
        let result = loop {
            tokio::select! {
                biased;
                () = context.ct.cancelled() => break Err(job::stopped()),
                _ = ticks.tick() => if let Some(token) = context.meta.get_progress_token() {
                    let progress = ProgressNotificationParam::new(token, count).with_message(job.0.news());
                    // A client that has gone cancels the request.
                    let _ = context.peer.notify_progress(progress).await;
                    count += 1.0;
                },
                done = &mut work => break done.unwrap_or_else(|fault| Err(fault.into())),
            }
        };
        // The assistant reads a tool's error and can correct it. It never sees a protocol error.
        let result = match result {
            Ok(content) => CallToolResult::success(content),
            Err(Failure::Check(cause) | Failure::Unusable(cause)) => {
                CallToolResult::error(vec![ContentBlock::text(cause)])
            }
        };
        Ok(result.into())
    }
}
