pub(crate) fn run(_: crate::library::Sources, _: &crate::cli::Options) -> anyhow::Result<()> {
    anyhow::bail!("the window is not built yet")
}
