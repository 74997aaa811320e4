/// The uploads and downloads of a page under test.
final class TestTransfers: TestFeature {
  init(client: TestClient) {}
}
