//! A long-lived thread that runs the second half of a split multiplication.

use super::split::{self, Share};
use super::{PublicKey, SecretKey, SharedSecret};
use crate::error::Error;
use crate::measured::{POLLS_PER_YIELD, SPIN};
use crate::secret::wiping_stack;
use alloc::boxed::Box;
use core::any::Any;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::time::Instant;
use zeroize::Zeroizing;

type Outcome = Box<dyn Any + Send>;
type Task = Box<dyn FnOnce() -> Outcome + Send>;

/// A second thread, to cut the latency of one key agreement on a large curve.
///
/// It spins briefly after each call, then sleeps, and it ends when this is dropped. For throughput, give
/// each thread whole agreements instead, or use [`diffie_hellman_batch`](crate::diffie_hellman_batch).
#[derive(Debug)]
pub struct HelperThread {
    tasks: SyncSender<Task>,
    outcomes: Receiver<Outcome>,
}

impl HelperThread {
    /// Starts the thread.
    pub fn spawn() -> std::io::Result<Self> {
        let (tasks, inbox) = sync_channel::<Task>(1);
        let (outbox, outcomes) = sync_channel(1);
        std::thread::Builder::new().name("binary-curves".into()).spawn(move || {
            while receive(&inbox).is_some_and(|task| outbox.send(task()).is_ok()) {}
        })?;
        Ok(Self { tasks, outcomes })
    }

    /// The same secret as [`SecretKey::diffie_hellman`], also in constant time.
    /// A curve whose cofactor 8 divides runs on the calling thread.
    pub fn diffie_hellman(
        &mut self,
        secret: &SecretKey<'_>,
        peer: &PublicKey<'_>,
    ) -> Result<SharedSecret, Error> {
        let curve = secret.curve();
        curve.require_same(peer.curve)?;
        let (engine, point) = (curve.engine(), peer.point);
        let (_, at @ 1..) = engine.teamwork.split_point() else {
            return secret.diffie_hellman(peer);
        };
        wiping_stack(|| {
            let [low, high] = Share::both(secret, at);
            // In boxes, the secrets stay where they will be wiped.
            let (shared, low) = (curve.engine_handle().clone(), Box::new(low));
            let (low, high) = self.join(
                move || wiping_stack(|| Box::new(Zeroizing::new(low.times(&shared, &point)))),
                || high.times(engine, &point),
            );
            Ok(split::join(curve, [&low, &high]))
        })
    }

    internal! {
        /// Runs `remote` on the helper while `local` runs here.
        fn join<A: Send + 'static, B>(
            &mut self,
            remote: impl FnOnce() -> A + Send + 'static,
            local: impl FnOnce() -> B,
        ) -> (A, B) {
            const GONE: &str = "the helper thread has panicked";
            self.tasks.send(Box::new(|| Box::new(remote()))).expect(GONE);
            let second = local();
            let first = receive(&self.outcomes).and_then(|outcome| outcome.downcast().ok()).expect(GONE);
            (*first, second)
        }
    }
}

/// `None` once the other side is gone.
fn receive<T>(channel: &Receiver<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < SPIN {
        for _ in 0..POLLS_PER_YIELD {
            match channel.try_recv() {
                Err(TryRecvError::Empty) => core::hint::spin_loop(),
                received => return received.ok(),
            }
        }
        std::thread::yield_now();
    }
    channel.recv().ok()
}
